import json

from django.contrib import admin
from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html

from games.admin.read_only import ReadOnly
from games.engine.shuffle import fingerprint
from games.history.profiles.filters import find_user
from games.models import Game, Player


class PlayerInline(ReadOnly, admin.TabularInline[Player, Game]):
    model = Player
    fields = ["seat", "user", "bot", "rating", "seat_offset", "result", "place", "left", "deserted"]
    ordering = ["seat"]

    def has_view_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return True  # whoever may see the game


@admin.register(Game)
class GameAdmin(ReadOnly, admin.ModelAdmin[Game]):
    list_display = ["id", "who", "mode", "ladder", "status", "created_at"]
    list_filter = ["status", "mode", "ladder"]
    search_fields = ["id"]
    search_help_text = "A game's id, or a player's whole name."
    ordering = ["-created_at"]
    show_full_result_count = False
    inlines = [PlayerInline]
    # Named one by one, so that a new column stays hidden until somebody adds it here.
    fields = [
        "status", "kind_key", "mode", "ladder", "clock", "lesson", "daily", "listed", "watchable",
        "host", "created_at", "finished_at", "shuffle_hash", "public_record",
    ]  # fmt: skip

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        players = Player.objects.select_related("user").order_by("seat")
        return super().get_queryset(request).prefetch_related(Prefetch("players", players))

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Game], search_term: str
    ) -> tuple[QuerySet[Game], bool]:
        if user := find_user(search_term):
            return queryset.filter(players__user=user), False
        return (queryset.filter(pk=search_term.strip()) if search_term else queryset), False

    @admin.display(description="Players")
    def who(self, game: Game) -> str:
        return ", ".join(player.name for player in game.players.all())

    @admin.display(description="Hash of the seed")
    def shuffle_hash(self, game: Game) -> str:
        return fingerprint(game.state.seed)

    @admin.display(description="Record")
    def public_record(self, game: Game) -> str:
        if game.is_sealed:
            return "Sealed until the game is over, and for as long after as its kind requires."
        return format_html("<code>{}</code>", json.dumps(game.record().as_json()))
