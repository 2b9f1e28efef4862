from django.urls import path

from games.lobby.tables import views

urlpatterns = [
    path("play/", views.play_now, name="play_now"),
    path("play/house-rules/", views.new_bot_game, name="new_bot_game"),
    path("tables/new/", views.new_table, name="new_table"),
    path("tables/<id:table_id>/", views.table, name="table"),
    path("games/<id:game_id>/rematch/", views.rematch, name="rematch"),
]
