"""Gathering people and bots at a table, and starting its game. Each change locks the table."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.bots.levels import LEVELS
from games.broadcast import announce, game_group, nudge
from games.engine.errors import Refusal
from games.lobby.ranked import matches, tickets
from games.models import Game, Mode, Player, Table, TableSeat
from games.play.start import Entrant, draw_seats, start_game
from games.social import blocks

MOST_OPEN_TABLES = 5
MOST_LIVE_GAMES = 20


class AlreadyStarted(Refusal):
    def __init__(self) -> None:
        super().__init__("That game has already started.")


@transaction.atomic
def open_table(host: User, **options: Any) -> Table:
    check_room_for_a_game(host)
    if host.hosted_tables.filter(game=None, rematch_of=None).count() >= MOST_OPEN_TABLES:
        raise Refusal(f"You already host {MOST_OPEN_TABLES} open tables. Close one first.")
    table = Table.objects.create(host=host, **options)
    table.seats.create(place=0, user=host)
    return table


def play_bots(user: User, mode: Mode, level: str) -> Game:
    check_room_for_a_game(user)
    setup = mode.setup()
    entrants = [Entrant(user), *[Entrant(bot=_known(level))] * (setup.players - 1)]
    # A newcomer leads, or they could be robbed of several cards before their first turn.
    seated = draw_seats(entrants, setup.teams) if user.seats.exists() else entrants
    return start_game(setup, seated, host=user)


def check_room_for_a_game(user: User) -> None:
    if user.seats.in_progress().count() >= MOST_LIVE_GAMES:
        raise Refusal(f"You have {MOST_LIVE_GAMES} games in progress. Finish or resign one first.")


@contextmanager
def _changing(table_id: str, host: User | None = None) -> Iterator[Table]:
    with transaction.atomic():
        table = Table.objects.select_for_update().filter(pk=table_id).first()
        if table is None:
            raise Refusal("That table has closed.")
        if table.game_id:
            raise AlreadyStarted
        if host and table.host_id != host.pk:
            raise Refusal("Only the host can do that.")
        nudge(*_people_at(table))
        yield table


def _people_at(table: Table) -> list[int]:
    return [seat.user_id for seat in table.seats.all() if seat.user_id]


def _known(level: str) -> str:
    level = level.strip().lower()
    if level not in LEVELS:
        raise Refusal(f"Choose a bot: {', '.join(LEVELS)}.")
    return level


def _free_place(table: Table, wanted: int | None) -> int:
    if wanted is not None and wanted not in table.setup.seats:
        raise Refusal("There is no such seat at this table.")
    taken = {seat.place for seat in table.seats.all()}
    free = [place for place in table.setup.seats if place not in taken]
    if wanted is None and free:
        return free[0]
    if wanted is not None and wanted in free:
        return wanted
    raise Refusal("That seat has just been taken." if free else "The table is full.")


def sit(table_id: str, user: User, place: int | None = None) -> None:
    with _changing(table_id) as table:
        check_room_for_a_game(user)
        if not table.seats.filter(user=user).update(accepted=True):
            if table.removed.contains(user) or blocks.between(user.pk, _people_at(table)):
                raise Refusal("You cannot join this table.")
            table.seats.create(place=_free_place(table, place), user=user)
        _start_rematch_if_ready(table)


def stand(table_id: str, user: User) -> None:
    """A host who leaves hands the table on, and the last person to leave closes it."""
    with _changing(table_id) as table:
        table.seats.filter(user=user).delete()
        staying = table.seats.filter(user__isnull=False, accepted=True).first()
        if staying is None or staying.user_id is None:
            _refresh_finished_game(table)
            table.delete()
        elif table.host_id == user.pk:
            table.host_id = staying.user_id
            table.save(update_fields=["host"])


def hand_over(table_id: str, guest: User, member: User) -> None:
    """The member takes the guest's place if they could have sat there. Otherwise it is freed."""
    with _changing(table_id) as table:
        others = [person for person in _people_at(table) if person != guest.pk]
        is_barred = table.removed.contains(member) or blocks.among([*others, member.pk])
        if member.pk not in others and not is_barred:
            table.seats.filter(user=guest).update(user=member)
            Table.objects.filter(pk=table_id, host=guest).update(host=member)
            return
    stand(table_id, guest)


def add_bot(table_id: str, host: User, level: str, place: int | None = None) -> None:
    with _changing(table_id, host) as table:
        table.seats.create(place=_free_place(table, place), bot=_known(level))


def remove(table_id: str, host: User, seat_id: int | None) -> None:
    with _changing(table_id, host) as table:
        seat = _seat(table, seat_id)
        if seat.user_id == host.pk:
            raise Refusal("You cannot remove yourself. Leave the table instead.")
        if seat.user_id:
            table.removed.add(seat.user_id)
        seat.delete()


def switch_team(table_id: str, host: User, seat_id: int | None) -> None:
    """Into a free place on the other team, or else in exchange for whoever is across."""
    with _changing(table_id, host) as table:
        if not table.setup.teams:
            raise Refusal("There are teams only in 2v2.")
        seat, seats = _seat(table, seat_id), {seat.place: seat for seat in table.seats.all()}
        across = [seat.place ^ 1, (seat.place ^ 1) ^ 2]
        wanted = next((place for place in across if place not in seats), across[0])
        moved = [(seat, wanted), *([(seats[wanted], seat.place)] if wanted in seats else [])]
        table.seats.filter(pk__in=[it.pk for it, _ in moved]).delete()
        for it, place in moved:
            it.place = place
            it.save(force_insert=True)


def _seat(table: Table, seat_id: int | None) -> TableSeat:
    seat = table.seats.filter(pk=seat_id or 0).first()
    if seat is None:
        raise Refusal("They have already left the table.")
    return seat


def start(table_id: str, host: User) -> Game:
    with _changing(table_id, host) as table:
        if not _is_ready(table):
            raise Refusal("Every seat needs a player first. Invite a friend, or add a bot.")
        return _deal(table)


def _is_ready(table: Table) -> bool:
    return table.seats.filter(accepted=True).count() == table.setup.players


def _deal(table: Table) -> Game:
    entrants = [Entrant(seat.user, seat.bot) for seat in table.seats.select_related("user")]
    people = _people_at(table)
    if blocks.among(people):
        raise Refusal("Two players at this table have asked not to play each other.")
    if len(people) > 1:
        _claim([entrant.user for entrant in entrants if entrant.user])
    table.game = start_game(
        table.setup,
        entrants if table.rematch_of_id else draw_seats(entrants, table.setup.teams),
        table.clock_for(len(people)),
        listed=table.public,
        watchable=table.watchable,
        host=table.host,
    )
    table.save(update_fields=["game"])
    _refresh_finished_game(table)
    return table.game


def _claim(people: list[User]) -> None:
    """Nobody is dealt a game with other people while a ranked one has them, or could call them."""
    with tickets.locked():
        busy = matches.in_ranked_games([person.pk for person in people])
        for person in people:
            if not person.is_active:
                raise Refusal(
                    f"The account of {person.name} is closed, so that seat must be freed."
                )
            if person.pk in busy:
                raise Refusal(f"{person.name} is playing a ranked game just now.")
        tickets.withdraw([person.pk for person in people])


@transaction.atomic
def rematch(game_id: str, user: User) -> Table:
    """The same group and terms, unranked, with the next seat going first."""
    game = Game.objects.select_for_update(no_key=True).get(pk=game_id)
    players = list(game.players.select_related("user").order_by("seat"))
    if user.pk not in [player.user_id for player in players]:
        raise Refusal("Only its players can ask for a rematch.")
    game.kind.rematch.check()
    if game.status == Game.Status.LIVE:
        raise Refusal("That game is still going on.")
    table = Table.objects.filter(rematch_of=game).first() or _offer_rematch(game, players, user)
    if not table.game_id:
        with suppress(AlreadyStarted):  # from the table's own page, at the same moment
            sit(table.id, user)
        table.refresh_from_db()
    return table


def _offer_rematch(game: Game, players: list[Player], host: User) -> Table:
    check_room_for_a_game(host)
    if blocks.among([player.user_id for player in players if player.user_id]):
        raise Refusal("There can be no rematch with this group.")
    table = Table(
        host=host,
        mode=game.mode,
        clock=game.clock,
        public=game.listed and not game.kind.rated,
        watchable=game.watchable,
        rematch_of=game,
    )
    table.house_rules = game.state.setup.house_rules
    table.save(force_insert=True)
    for player in players:
        if player.user is None or player.user.is_active:
            place = (player.seat - 1) % len(players)
            is_bot = player.user is None
            table.seats.create(place=place, user=player.user, bot=player.bot, accepted=is_bot)
    _refresh_finished_game(table)
    return table


def _start_rematch_if_ready(table: Table) -> None:
    if table.rematch_of_id and _is_ready(table):
        _deal(table)


def _refresh_finished_game(table: Table) -> None:
    if table.rematch_of_id:
        announce(game_group(table.rematch_of_id), "refresh")


def note_visit(table: Table) -> None:
    if timezone.now() - table.visited_at > timedelta(seconds=30):
        Table.objects.filter(pk=table.pk).update(visited_at=timezone.now())
