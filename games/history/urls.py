from django.urls import path

from games.history import views

urlpatterns = [
    path("games/", views.history, name="history"),
    path("games/<uuid:game_id>/give-up/", views.give_up, name="give-up"),
]
