from django.urls import path

from games.play import views

urlpatterns = [
    path("games/<id:game_id>/", views.game, name="game"),
    path("games/<id:game_id>/spectators/", views.spectators, name="spectators"),
]
