from django.urls import path

from games.puzzles import views

urlpatterns = [
    path("puzzles/", views.puzzles, name="puzzles"),
    path("puzzles/mistakes/", views.mistakes, name="mistakes"),
    path("puzzles/<slug:puzzle_id>/", views.puzzle, name="puzzle"),
    path("puzzles/<slug:puzzle_id>/commands/", views.puzzle_command, name="puzzle-command"),
    path("puzzles/mistakes/<uuid:game_id>/<int:move>/", views.mistake, name="mistake"),
    path(
        "puzzles/mistakes/<uuid:game_id>/<int:move>/commands/", views.mistake_command, name="mistake-command"
    ),
]
