"""People in the queue and at tables, for the lobby's tests."""

import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

from django.db import connection
from django.db.models import F
from django.utils import timezone

from games.engine.errors import Refusal
from games.lobby.ranked import matches, parties, queue
from games.lobby.ranked.matchmaker import run_pass
from games.lobby.tables import seating
from games.models import Match, Presence, Server, Ticket
from tests.support.cast import pass_turns, ranked_game_of, resign
from tests.support.sockets import text_of

HTMX = {"HX-Request": "true"}


def arrive(*users):
    server, _ = Server.objects.get_or_create(pk="tests", defaults={"seen_at": time.time() + 3600})
    Presence.objects.bulk_create(Presence(server=server, user=user) for user in users)


def close_tabs(user):
    Presence.objects.filter(user=user).delete()


def enqueue(*users, ladders=("duel",), waited=0):
    arrive(*users)
    for user in users:
        queue.join(user, ladders)
    if waited:
        earlier = F("joined_at") - timedelta(seconds=waited)
        Ticket.objects.filter(user__in=users).update(joined_at=earlier)


def party_of(leader, friend):
    arrive(leader, friend)
    parties.join(parties.invite(leader).pk, friend)
    return parties.of(leader)


def matched(*users, **options):
    enqueue(*users, **options)
    run_pass()
    return Match.objects.get(tickets__user=users[0])


def accept_all(match):
    for ticket in match.tickets.all():
        matches.accept(ticket.user, match.pk)
    match.refresh_from_db()
    return match.game


def run_out(match, seconds_ago=0):
    expired = timezone.now() - timedelta(seconds=seconds_ago)
    Match.objects.filter(pk=match.pk).update(expires_at=expired)


def finished_duel(winner, loser):
    game = ranked_game_of(winner, loser)
    pass_turns(game, 2)
    resign(game, 1)
    return game


def table_of(host, *guests, mode="2", **options):
    table = seating.open_table(host, mode=mode, **options)
    for guest in guests:
        seating.sit(table.id, guest)
    return table


def in_the_queue():
    """Each name, and whether it was returned to the front."""
    return dict(queue.queued().values_list("user__username", "priority"))


def words(response):
    return text_of(response.content.decode())


def together(*actions):
    """Run each in a thread of its own, at one moment. Gives what each was refused, or None."""
    start = Barrier(len(actions))

    def run(action):
        try:
            start.wait()
            action()
        except Refusal as refusal:
            return str(refusal)
        finally:
            connection.close()
        return None

    with ThreadPoolExecutor(len(actions)) as threads:
        return list(threads.map(run, actions))
