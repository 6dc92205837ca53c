from django.urls import path

from games.challenges import views

urlpatterns = [
    path("games/<uuid:game_id>/challenge/", views.send, name="send-challenge"),
    path("games/<uuid:game_id>/challenge/revoke/", views.revoke, name="revoke-challenge"),
    path("challenges/<slug:token>/", views.invitation, name="challenge"),
    path("challenges/<slug:token>/rematch/", views.rematch, name="rematch"),
]
