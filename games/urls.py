from django.urls import include, path

urlpatterns = [
    path("", include("games.play.urls")),
    path("", include("games.history.urls")),
    path("", include("games.replay.urls")),
    path("", include("games.coach.urls")),
    path("", include("games.challenges.urls")),
    path("", include("games.puzzles.urls")),
    path("", include("games.stats.urls")),
    path("", include("games.daily.urls")),
    path("", include("games.offline.urls")),
    path("", include("games.guide.urls")),
    path("", include("games.player_data.urls")),
]
