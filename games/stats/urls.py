from django.urls import path

from games.stats import views

urlpatterns = [
    path("stats/", views.page, name="stats"),
    path("stats.json", views.as_json, name="stats-json"),
]
