from django.urls import path

from games.home import views

urlpatterns = [
    path("", views.home, name="home"),
    path("rules/", views.rules, name="rules"),
    path("site.webmanifest", views.manifest, name="manifest"),
]
