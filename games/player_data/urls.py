from django.urls import path

from games.player_data import views

urlpatterns = [
    path("data/", views.overview, name="your-data"),
    path("data/games.csv", views.export_csv, name="export-csv"),
    path("data/everything.json", views.export_json, name="export-json"),
    path("data/delete/", views.delete, name="delete-account"),
]
