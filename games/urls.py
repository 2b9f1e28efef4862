from django.urls import include, path, register_converter
from django.urls.converters import StringConverter

from games import pages, preferences
from games.lobby import table_views
from games.lobby import views as lobby
from games.models.choices import ID_LENGTH
from games.play import learn_views
from games.play import views as play
from games.talk import views as talk


class IdConverter(StringConverter):
    regex = f"[A-Za-z0-9]{{{ID_LENGTH}}}"


register_converter(IdConverter, "id")

urlpatterns = [
    path("", pages.home, name="home"),
    path("rules/", pages.rules, name="rules"),
    path("site.webmanifest", pages.manifest, name="manifest"),
    path("preferences/", preferences.preferences, name="preferences"),
    path("preferences/sound/", preferences.sound, name="sound"),
    path("learn/", learn_views.learn, name="learn"),
    path("learn/<slug:key>/", learn_views.start_lesson, name="lesson"),
    path("people/<slug:name>/", talk.person, name="person"),
    path("lobby/", lobby.lobby, name="lobby"),
    path("play/", table_views.play_now, name="play_now"),
    path("tables/new/", table_views.new_table, name="new_table"),
    path("tables/<id:table_id>/", table_views.table, name="table"),
    path("games/<id:game_id>/", play.game, name="game"),
    path("games/<id:game_id>/spectators/", play.spectators, name="spectators"),
    path("games/<id:game_id>/rematch/", table_views.rematch, name="rematch"),
    path("", include("games.lobby.queue_urls")),
    path("", include("games.history.urls")),
    path("", include("games.operations.urls")),
]
