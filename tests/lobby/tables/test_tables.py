from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import User
from games.lessons.course import COURSE
from games.lobby import availability
from games.lobby.tables import rematches, seating
from games.models import Block, Game, Mode, Table
from games.operations import housekeeping
from tests.lobby.crowd import HTMX, finished_duel, table_of, words
from tests.support.cast import client_of, game_of, resign

pytestmark = pytest.mark.both_databases


def press(user, table, **buttons):
    return words(client_of(user).post(table.get_absolute_url(), buttons, follow=True))


def places(table):
    return {seat.place: str(seat) for seat in table.seats.all()}


def names(game):
    return [player.name for player in game.players.order_by("seat")]


def ask_rematch(user, game):
    return client_of(user).post(f"/games/{game.id}/rematch/", follow=True)


class TestOpening:
    def test_the_terms_reach_the_game(self, ann, ben):
        terms = {"mode": "2", "clock": "fast", "public": "on", "steal_from_hand": "on"}
        page = client_of(ann).post("/tables/new/", terms, follow=True)
        table = Table.objects.get()
        assert f'value="http://testserver/tables/{table.id}/"' in page.content.decode()
        assert page.context["qr"].startswith("<svg")
        press(ben, table, sit="")
        press(ann, table, start="")
        game = Game.objects.get()
        assert (game.clock, game.listed, game.watchable, game.ladder) == ("fast", True, False, "")
        assert game.state.setup == Mode.TWO.setup(steal_from_hand=True)

    def test_the_usual_clock_runs_only_between_people(self, ann, ben):
        with_bot = table_of(ann)
        seating.add_bot(with_bot.id, ann, "easy")
        assert seating.start(with_bot.id, ann).clock == "untimed"
        assert seating.start(table_of(ann, ben).id, ann).clock == "standard"

    @pytest.mark.parametrize("terms", [{}, {"mode": "5"}, {"mode": "2", "clock": "\0"}])
    def test_bad_terms_come_back_as_a_form_error(self, client, db, terms):
        assert client.post("/tables/new/", terms).context["form"].errors
        assert not Table.objects.exists()
        assert not User.objects.exists()

    def test_a_host_has_only_so_many_tables(self, ann):
        for _ in range(seating.MOST_OPEN_TABLES):
            table_of(ann)
        page = client_of(ann).post("/tables/new/", {"mode": "2"}, follow=True)
        assert "You already host 5 open tables" in words(page)

    def test_a_player_has_only_so_many_games(self, ann, monkeypatch):
        monkeypatch.setattr(availability, "MOST_LIVE_GAMES", 1)
        client_of(ann).post(f"/learn/{COURSE[0].key}/")  # no list shows a lesson left half done
        client_of(ann).post("/play/")
        assert Game.objects.count() == 2
        assert "Finish or resign one" in words(client_of(ann).post("/play/", follow=True))

    def test_a_bot_game_takes_any_case_and_refuses_unknown_bots(self, ann):
        client = client_of(ann)
        assert "from the lists" in words(client.post("/play/", {"level": "x"}, follow=True))
        client.post("/play/", {"mode": " 2V2", "level": "Easy "})
        assert sorted(names(Game.objects.get())) == ["Ann", *["Easy bot"] * 3]

    def test_an_invitation_made_on_the_hosts_own_computer_works_for_friends(self, ann, settings):
        address, client = table_of(ann).get_absolute_url(), client_of(ann)
        assert "only on this computer" in client.get(address, HTTP_HOST="localhost:8000").text
        settings.NETWORK_ORIGIN = "http://192.168.1.5:8000"
        page = client.get(address, HTTP_HOST="localhost:8000").text
        assert f'value="http://192.168.1.5:8000{address}"' in page
        assert "only on this computer" not in page

    def test_only_abandoned_tables_expire(self, ann, ben):
        abandoned, attended, started = table_of(ann), table_of(ann), table_of(ann, ben)
        seating.start(started.id, ann)
        Table.objects.update(visited_at=timezone.now() - timedelta(hours=3))
        client_of(ann).get(attended.get_absolute_url())
        client_of(ben).get(abandoned.get_absolute_url())
        housekeeping.abandoned_tables()
        assert set(Table.objects.all()) == {attended, started}


class TestSeats:
    def test_a_visitor_sits_as_a_guest(self, ann, client):
        table = table_of(ann)
        client.post(table.get_absolute_url(), {"sit": ""})
        assert table.seats.get(place=1).user.is_guest

    def test_sitting_twice_takes_one_seat(self, ann, ben):
        assert places(table_of(ann, ben, ben, mode="3")) == {0: "Ann", 1: "Ben"}

    def test_a_chosen_seat_may_have_gone(self, ann, ben, cat):
        table = table_of(ann, mode="2v2")
        press(ben, table, sit="2")
        assert "That seat has just been taken" in press(cat, table, sit="2")
        assert places(table) == {0: "Ann", 2: "Ben"}

    def test_the_host_adds_and_removes_a_bot(self, ann):
        table = table_of(ann)
        press(ann, table, bot="1", level=" Easy")
        assert places(table) == {0: "Ann", 1: "Easy bot"}
        press(ann, table, remove=table.seats.get(place=1).pk)
        assert places(table) == {0: "Ann"}

    def test_a_removed_player_is_told_and_stays_out(self, ann, ben):
        table = table_of(ann, ben)
        press(ann, table, remove=table.seats.get(user=ben).pk)
        assert "The host has removed you" in press(ben, table, sit="")
        assert places(table) == {0: "Ann"}

    def test_the_host_cannot_remove_themselves_or_anybody_elsewhere(self, ann, ben):
        table, other = table_of(ann), table_of(ben)
        assert "cannot remove yourself" in press(ann, table, remove=table.seats.get().pk)
        assert "already left" in press(ann, table, remove=other.seats.get().pk)

    def test_the_host_arranges_teams_and_the_deal_keeps_them(self, ann, ben, cat, dan):
        table = table_of(ann, ben, mode="2v2")
        press(ann, table, switch=table.seats.get(user=ben).pk)
        assert places(table) == {0: "Ann", 2: "Ben"}
        press(cat, table, sit=""), press(dan, table, sit="")
        press(ann, table, switch=table.seats.get(user=ben).pk)
        assert places(table) == {0: "Ann", 1: "Cat", 2: "Dan", 3: "Ben"}
        order = names(seating.start(table.id, ann))
        assert abs(order.index("Ann") - order.index("Dan")) == 2

    @pytest.mark.parametrize("button", ["bot", "remove", "switch", "start"])
    def test_only_the_host_runs_the_table(self, ann, ben, button):
        table = table_of(ann, ben, mode="2v2")
        assert "Only the host" in press(ben, table, **{button: table.seats.first().pk})

    def test_a_leaving_host_hands_on_and_the_last_person_closes(self, ann, ben):
        table = table_of(ann, ben, mode="3")
        seating.add_bot(table.id, ann, "easy")
        press(ann, table, leave="")
        assert Table.objects.get().host == ben
        press(ben, table, leave="")
        assert "That table has closed" in press(ann, table, sit="")
        assert client_of(ann).get(table.get_absolute_url()).status_code == 404

    def test_blocked_players_are_not_seated_together(self, ann, ben, cat):
        Block.objects.create(blocker=cat, blocked=ben)
        assert "You cannot join" in press(cat, table_of(ann, ben, mode="3"), sit="")

    @pytest.mark.parametrize(
        ("buttons", "cause"),
        [
            ({}, "not something you can do"),
            ({"bot": "1", "level": "\0"}, "Choose a bot"),
            ({"bot": "7"}, "no such seat"),
            ({"remove": "9" * 40}, "already left"),
            ({"remove": "²"}, "already left"),
            ({"switch": "-1"}, "only in 2v2"),
        ],
    )
    def test_bad_input_names_its_cause(self, ann, buttons, cause):
        table = table_of(ann)
        assert cause in press(ann, table, **buttons)
        assert places(table) == {0: "Ann"}


class TestStarting:
    def test_every_seat_must_be_taken(self, ann):
        assert "Every seat needs a player" in press(ann, table_of(ann), start="")

    def test_a_block_or_a_ban_since_sitting_stops_it(self, ann, ben, cat):
        blocked, banned = table_of(ann, ben), table_of(ann, cat)
        Block.objects.create(blocker=ben, blocked=ann)
        User.objects.filter(pk=cat.pk).update(is_active=False)
        assert "asked not to play each other" in press(ann, blocked, start="")
        assert "account of Cat is closed" in press(ann, banned, start="")

    def test_an_open_page_is_sent_to_the_game(self, ann, ben):
        table = table_of(ann, ben)
        game = seating.start(table.id, ann)
        reply = client_of(ben).get(table.get_absolute_url(), headers=HTMX)
        assert reply["HX-Redirect"] == game.get_absolute_url()

    def test_a_second_start_leads_to_the_game_and_a_latecomer_is_told(self, ann, ben, cat):
        table = table_of(ann, ben)
        seating.start(table.id, ann)
        host = client_of(ann)
        page = host.post(table.get_absolute_url(), {"start": ""}, follow=True)
        assert page.request["PATH_INFO"] == Game.objects.get().get_absolute_url()
        assert not list(host.get("/lobby/").context["messages"])
        assert "started before you could join" in press(cat, table, sit="")


class TestRematch:
    def test_it_keeps_the_group_and_terms_and_rotates_the_first_seat(self, ann, ben):
        game = game_of(ann, "easy", ben, "medium", teams=True, clock="relaxed", listed=True)
        resign(game, 0), resign(game, 2)
        assert "has not answered yet" in words(ask_rematch(ann, game))
        ask_rematch(ben, game)
        again = Game.objects.get(status="live")
        assert names(again) == ["Easy bot", "Ben", "Medium bot", "Ann"]
        assert (again.mode, again.clock, again.listed) == ("2v2", "relaxed", True)

    def test_against_bots_it_starts_at_once(self, ann):
        game = game_of(ann, "easy")
        resign(game, 0)
        ask_rematch(ann, game)
        assert names(Game.objects.get(status="live")) == ["Easy bot", "Ann"]

    def test_a_bot_can_take_the_seat_of_somebody_who_declines(self, ann, ben):
        table = rematches.ask(finished_duel(ann, ben).id, ann)
        press(ben, table, leave="")
        press(ann, table, bot="", level="easy")
        assert names(seating.start(table.id, ann)) == ["Easy bot", "Ann"]

    def test_it_is_for_the_players_of_a_finished_game(self, ann, ben, cat):
        assert "still going on" in words(ask_rematch(ann, game_of(ann, ben)))
        assert "Only its players" in words(ask_rematch(cat, finished_duel(ann, ben)))

    def test_a_block_rules_it_out(self, ann, ben):
        game = finished_duel(ann, ben)
        Block.objects.create(blocker=ben, blocked=ann)
        assert "no rematch with this group" in words(ask_rematch(ann, game))
