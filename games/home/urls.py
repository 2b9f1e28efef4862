from django.urls import path

from games.home import views

urlpatterns = [
    path("", views.home, name="home"),
    path("rules/", views.rules, name="rules"),
    path("rules/sheet/", views.rule_sheet, name="rule_sheet"),
    path("site.webmanifest", views.manifest, name="manifest"),
]
