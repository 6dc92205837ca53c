from django.contrib import admin
from django.urls import include, path

from crescent_site import views

handler500 = views.server_error

urlpatterns = [
    path("", include("games.urls")),
    path("", include("accounts.urls")),
    path("healthz", views.healthz, name="healthz"),
    path("readyz", views.readyz, name="readyz"),
    path("admin/", admin.site.urls),
]
