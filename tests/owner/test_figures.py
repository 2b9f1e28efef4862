from datetime import timedelta

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.models import F
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import User
from games.lessons.course import LESSONS
from games.lobby.ranked import queue
from games.models import AwaitedSeat, CountedPerson, CountMark, DailyCount, Game, OutboxItem, Player
from games.operations import housekeeping
from games.owner import belongings, counting
from games.owner.figures import Figures
from tests.awards.winning import win
from tests.lobby.crowd import accept_all, enqueue, matched
from tests.owner.reading import lines
from tests.support.cast import PASSWORD, client_of, game_of, member, pass_turns, play, resign
from tests.support.slow import slow_game_of

pytestmark = [pytest.mark.django_db, pytest.mark.both_databases]


def start(client, address):
    return Game.objects.get(pk=client.post(address).url.split("/")[2])


def sign_up(client, name):
    client.post("/accounts/signup/", {"username": name, "password1": PASSWORD})
    return User.objects.get(username=name)


def a_week(later):
    """It stops wherever the ticker might have counted."""
    gwen, gus, pia, cats, anns_phone = (Client() for _ in range(5))

    # 1 June. Gwen takes a lesson, gives up the next, and wins. Gus walks away from his game.
    lesson = start(gwen, "/learn/draw/")
    yield
    play(lesson, *[beat.notation for beat in LESSONS["draw"].beats])
    start(gwen, "/learn/steal/")
    gwens = start(gwen, "/play/")
    start(gus, "/play/")
    ann, ben = sign_up(Client(), "Ann"), sign_up(Client(), "Ben")
    duel = accept_all(matched(ann, ben, waited=20))
    demos = [member(f"demo-{name}", kind=User.Kind.DEMO) for name in ("Jay", "Tern")]
    resign(game_of(*demos), 0)
    game_of("easy", "medium")
    yield
    win(gwens)
    pass_turns(duel, 2)
    resign(duel, duel.players.get(user=ben).seat)
    yield
    later(days=1)  # Gwen signs up, and Ann plays twice, once with a demo account.
    start(gwen, "/puzzles/")
    yield
    sign_up(gwen, "Gwen")
    game_of(demos[0], ann)
    game_of("easy", ann)
    yield
    later(days=1)  # Pia only looks at a lesson.
    start(pia, "/learn/draw/")
    yield
    later(days=1)  # Ann comes on a new phone, and begins a slow game. Cat finds nobody.
    start(anns_phone, "/play/")
    yield
    anns_phone.post("/accounts/login/", {"login": "Ann", "password": PASSWORD})
    slow = slow_game_of(ben, ann)
    cat = sign_up(cats, "Cat")
    enqueue(cat, waited=90)
    queue.leave(cat)
    yield
    later(days=1)  # Ben makes his move, and Cat deletes her account.
    pass_turns(slow, 1)
    cats.post("/settings/delete/", {"password": PASSWORD})
    yield
    later(days=3)
    start(gwen, "/play/")


def figures_on(page):
    days = [line.split(maxsplit=1)[1] for line in lines(page, "by-day", "tr")[1:]]
    return {
        "days": [day for day in days if not day.endswith(" 0 0 0")],
        "kinds": lines(page, "by-kind", "tr")[1:],
        **{it: lines(page, it, "li") for it in ("first-steps", "lessons", "returns")},
        "waits": [it for it in lines(page, "waits", "(?:h4|li)") if " 0% " not in it],
    }


THE_WEEK = {
    # Players, games and newcomers.
    "days": [
        "8 Jun 1 1 0",
        "5 Jun 1 0 0",
        "4 Jun 2 2 1",
        "3 Jun 1 1 1",
        "2 Jun 2 3 0",
        "1 Jun 4 5 4",
    ],
    "kinds": [
        "Unranked game 6 0.2",
        "Lesson 3 0.1",
        "Puzzle 1 0.0",
        "Ranked game 1 0.1",
        "Unranked slow game 1 0.1",
    ],
    "first-steps": [
        "Began a game 67% 4 of 6",
        "Finished a game 50% 3 of 6",
        "Finished one without leaving it 33% 2 of 6",
        "Signed up 67% 4 of 6",
    ],
    "lessons": [
        "Draw and discard 50% 1 of 2",
        "Drop a bank and steal 0% 0 of 1",
        "Wilds 0 of 0",
        "Mend and fortify 0 of 0",
        "A Steal card, and the win 0 of 0",
        "Two against two 0 of 0",
    ],
    "returns": [
        "The next day 33% 2 of 6 Of those who came from 9 May to 7 Jun.",
        "On any later day 50% 3 of 6 Of those who came from 9 May to 7 Jun.",
        "A week or more later 25% 1 of 4 Of those who came from 3 May to 1 Jun.",
    ],
    "waits": [
        "Found a game: Duel",
        "From 0:10 to 0:30 100% 2 of 2",
        "Gave up",
        "From 1:00 to 2:00 100% 1 of 1",
    ],
}


@pytest.fixture
def owner(later):
    return member("Boss", is_staff=True, date_joined=timezone.now() - timedelta(days=400))


def count(later, batch=counting.BATCH):
    later(minutes=1)  # past any gap in PostgreSQL's ids
    counting.count_all(batch)


@pytest.mark.parametrize("ticker", ["keeps up", "comes late"])
def test_the_figures_match_a_scripted_week_and_outlast_its_guests(later, owner, ticker):
    counting.count_all()
    for _ in a_week(later):
        if ticker == "keeps up":
            count(later)
    count(later, batch=3)
    page = client_of(owner).get("/owner/").text
    assert figures_on(page) == THE_WEEK
    of_lessons = client_of(owner).get("/owner/?kind=lesson&days=7").text
    assert "3 Jun 1 1 1" in figures_on(of_lessons)["days"]
    assert "2 Jun 2 3 0" not in figures_on(of_lessons)["days"]

    until = timezone.now().date()
    for seat in Player.objects.filter(playing=True, user__kind=User.Kind.GUEST):
        resign(seat.game, seat.seat)  # Gus's, at last
    later(days=100)
    call_command("clean_up")
    assert not User.objects.filter(kind=User.Kind.GUEST).exists()
    noted = CountedPerson.objects.values_list("user__username", flat=True)
    assert set(noted) == {"Boss", "Ann", "Ben", "Gwen"}
    afterwards = figures_on(client_of(owner).get(f"/owner/?until={until}").text)
    assert afterwards["first-steps"][1] == "Finished a game 67% 4 of 6"
    for part in ("days", "kinds", "lessons", "waits"):
        assert afterwards[part] == THE_WEEK[part]


def test_an_upgraded_sites_past_is_counted_from_what_it_stored(later, ann, ben):
    User.objects.update(date_joined=timezone.now())
    gone = member("deleted-9", kind=User.Kind.DELETED, is_active=False)
    resign(game_of(ann, gone), 1)
    game_of(ann, ben, clock="standard", ladder="duel")
    Game.objects.update(kind_key="")  # as release 1.0 leaves it
    count(later)
    figures = Figures(timezone.now().date(), 7)
    assert [(it.key, it.games.total, it.players.total) for it in figures.by_kind] == [
        ("ranked", 1, 2),
        ("casual", 1, 2),
    ]
    assert (figures.players.total, figures.newcomers.total) == (3, 2)
    assert [it.count for it in figures.first_steps] == [2, 1, 1, 2]
    call_command("clean_up")
    assert not CountedPerson.objects.filter(user=gone).exists()


def test_the_page_says_while_the_past_is_being_counted(boss, ann, ben):
    game_of(ann, ben)
    Player.objects.filter(seat=1).update(id=F("id") + 10**9)
    User.objects.bulk_create(User(username=f"user{it}") for it in range(counting.BATCH))
    assert "still being counted" in client_of(boss).get("/owner/").text
    Game.objects.update(created_at=timezone.now() - timedelta(hours=1))
    counting.count_all()
    assert "still being counted" not in client_of(boss).get("/owner/").text


def test_a_seat_that_commits_after_a_later_one_is_not_passed_over(later, ann, ben):
    game_of(ann, "easy")
    count(later)
    slow_to_commit = list(game_of(ann, "easy").players.all())
    game_of(ben, "easy")
    if connection.vendor == "postgresql":  # SQLite commits in the order of the ids
        Player.objects.filter(game=slow_to_commit[0].game).delete()
        counting.count_all()
        Player.objects.bulk_create(slow_to_commit)
    counting.count_all()
    assert Figures(timezone.now().date(), 7).games.total == 3


def test_counting_goes_on_when_a_restore_has_set_the_ids_back(later, ann):
    game_of(ann, "easy")
    count(later)
    CountMark.objects.update(seats=F("seats") + 1000)
    count(later)
    game_of(ann, "easy")
    count(later)
    assert Figures(timezone.now().date(), 7).games.total == 2


def test_with_nothing_new_the_count_only_reads(later, django_assert_num_queries, ann):
    game = game_of(ann, "easy")
    count(later)
    with django_assert_num_queries(3):
        assert not counting.count_some()
    game.delete()
    count(later)
    assert not AwaitedSeat.objects.exists()


def stayed_to_the_end():
    steps = DailyCount.objects.filter(of="newcomers", key="stayed-to-end")
    return sum(steps.values_list("count", flat=True))


def game_behind_newer_ones(later, monkeypatch, *entrants):
    monkeypatch.setattr(counting, "SEATS_WATCHED", 2)
    for number in range(3):
        game_of(member(f"Earlier{number}"), "easy")
    game = game_of(*entrants)
    for number in range(3):
        game_of(member(f"Later{number}"), "easy")
    count(later)
    return game


def test_the_tour_finds_the_end_of_a_game_that_many_newer_ones_hide(later, monkeypatch, ann):
    win(game_behind_newer_ones(later, monkeypatch, ann, "easy"))
    counting.count_some()
    after, found = 0, [stayed_to_the_end()]
    while after := counting.count_endings_after(after):
        found.append(stayed_to_the_end())
    assert (found, AwaitedSeat.objects.count()) == ([0, 0, 1, 1], 6)


def test_such_an_end_is_counted_before_its_player_deletes_their_account(later, monkeypatch):
    cat = member("Cat")
    win(game_behind_newer_ones(later, monkeypatch, cat, "easy"))
    belongings.count_before_deletion(cat)
    assert stayed_to_the_end() == 1


def test_a_guest_is_not_cleared_away_before_such_an_end_is_counted(later, monkeypatch, ann):
    guest = member("Guest-WXYZ", kind=User.Kind.GUEST)
    resign(game_behind_newer_ones(later, monkeypatch, guest, ann), 1)
    later(days=400)
    assert housekeeping.old_guests() == 0
    counting.count_all()
    assert (housekeeping.old_guests(), stayed_to_the_end()) == (1, 1)


def test_the_pages_queries_do_not_grow_with_the_site(later, django_assert_num_queries, boss, ann):
    client = client_of(boss)
    count(later)
    with CaptureQueriesContext(connection) as empty:
        client.get("/owner/")
    queries = len(empty)
    for _ in range(3):
        resign(game_of(ann, "easy"), 0)
        later(days=1)
    count(later)
    DailyCount.objects.create(of="players", day=timezone.now(), key="newer-kind", count=1)
    OutboxItem.objects.all().delete()
    with django_assert_num_queries(queries):
        assert "newer-kind" in client.get("/owner/?days=90").text


@pytest.mark.parametrize(
    ("query", "status"),
    [
        ("days=1000&kind=%00", 200),
        ("until=9999-12-31", 200),
        ("until=soon", 404),
        ("until=2000-01-01&days=90", 200),
        ("until=0001-01-01", 404),
    ],
)
def test_a_strange_period_is_no_server_error(boss, query, status):
    assert client_of(boss).get(f"/owner/?{query}").status_code == status
