from django.urls import path

from games.offline import views

urlpatterns = [
    # A worker serves only the addresses below its own.
    path("service-worker.js", views.service_worker, name="service-worker"),
    path("offline/", views.offline_page, name="offline"),
    path("offline/manifest.json", views.manifest, name="offline-manifest"),
    path("offline/player.json", views.player, name="offline-player"),
    path("games/<uuid:game_id>/other-line/", views.other_line, name="other-line"),
]
