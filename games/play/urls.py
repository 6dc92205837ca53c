from django.urls import path

from games.play import views

urlpatterns = [
    path("", views.home, name="home"),
    path("deal/<int:number>/", views.deal, name="deal"),
    path("position/", views.position, name="position"),
    path("games/new/", views.new_game, name="new-game"),
    path("games/<uuid:game_id>/", views.game, name="game"),
    path("games/<uuid:game_id>/commands/", views.command, name="command"),
]
