"""Several people on one device, with a cover between their turns."""

import json
import re

import pytest

from games import kinds
from games.engine.state import Setup
from games.members.closing import delete_account
from games.models import Game, Player
from games.play.start import Entrant, start_game
from tests.support.cast import client_of, resign, stacked

ADDRESS = "/pass-and-play/"


def shared_by(user, *names, teams=False, **fields):
    seated = [Entrant(None if seat else user, nickname=name) for seat, name in enumerate(names)]
    setup = Setup(len(names), teams)
    return start_game(setup, seated, kind=kinds.PASS_AND_PLAY, host=user, **fields)


def names_in(game):
    return [player.name for player in game.players.order_by("seat")]


def uncover(page):
    page.send("uncover")
    page.until(lambda: page.hand)


def test_a_visitor_deals_to_the_names_that_they_type(client, db):
    typed = {"mode": "3", "name1": "  Mum ", "name3": "<i>Zoë", "name4": "Not playing"}
    page = client.post(ADDRESS, typed, follow=True).text
    game = Game.objects.get()
    assert names_in(game) == ["Mum", "Player 2", "<i>Zoë"]
    assert "&lt;i&gt;Zoë" in page
    assert "<i>Zoë" not in page
    assert "Player 2" in client.get("/lobby/").text


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ({"mode": "2", "name1": "Jo", "name2": "jo "}, "the same name"),
        ({"mode": "2", "name1": "Jo", "name2": "x" * 40}, "at most"),
        ({"mode": "5", "name1": "Jo"}, "valid choice"),
    ],
)
def test_bad_names_are_explained_and_kept(client, db, typed, reason):
    page = client.post(ADDRESS, typed).text
    assert reason in page
    assert 'value="Jo"' in page
    assert not Game.objects.exists()


def test_playing_again_passes_the_lead_on_and_is_only_for_the_owner(ann, ben):
    game = shared_by(ann, "A", "B", "C", "D", teams=True)
    assert client_of(ben).post(ADDRESS, {"again": game.id}).status_code == 404
    assert client_of(ben).get(game.get_absolute_url()).status_code == 403
    client_of(ann).post(ADDRESS, {"again": game.id})
    again = Game.objects.exclude(pk=game.pk).get()
    assert (names_in(again), again.mode) == (["B", "C", "D", "A"], "2v2")


def test_it_counts_for_nobody_is_exported_and_goes_with_the_account(ann):
    closed, _ = shared_by(ann, "Mum", "Dad"), shared_by(ann, "Mum", "Dad")
    resign(closed, 0)
    assert (closed.status, Player.objects.exclude(result="").count()) == ("closed", 0)
    export = json.loads(client_of(ann).get("/settings/export/").getvalue())
    assert [player["name"] for player in export["games"][0]["players"]] == ["Mum", "Dad"]
    delete_account(ann)
    assert not Player.objects.exists()


def test_only_the_player_who_lifted_the_cover_can_move(server, join, ann):
    game = shared_by(ann, "Mum", "Dad", deck=stacked("1C", "2D"))
    page = join(server, game, ann)
    page.send("move", move="draw deck")
    assert "Pass the device" in page.next_notice()
    uncover(page)
    page.play("draw deck", "discard 1C")
    assert "Pass the device to Dad" in page.text("stage")
    page.send("uncover", version=0)  # a second press, or an old tab
    assert "moved on" in page.next_notice()
    assert page.hand == []
    uncover(page)
    page.play("draw deck", "discard 2D")
    assert game.moves.count() == 4


def test_a_cover_and_the_next_hand_are_the_same_however_the_other_cards_lie(server, join, ann):
    """Mum looks at Dad's hand and robs it. Then Dad passes the device on to Kit."""

    def seen(mums, dads, drawn):
        kits = "12H 12H 12D 12D 12C 12C 12S 12S 11H 11H"
        hands = (f"X 1C 1D 1H 1S 2C 2D 2H 2S {mums}", f"3C 3D 3H 3S 4C 4D 4H 4S 5C {dads}", kits)
        game = shared_by(ann, "Mum", "Dad", "Kit", deck=stacked(*hands, up="6S", draws=drawn))
        page, views = join(server, game, ann), []

        def note_the_cover():
            assert "Show my cards" in page.text("stage")
            page.send("discards")
            page.send("recap")
            page.send("select", cards=[mums, dads])
            page.send("unknown")
            page.next_notice()
            reloaded = client_of(ann).get(game.get_absolute_url()).text
            room = reloaded[reloaded.index("<main>") : reloaded.index("</aside>")]
            reopened = join(server, game, ann).frames[0]
            views.append((dict(page.regions), page.log, room, reopened))

        note_the_cover()
        uncover(page)
        page.play("draw deck", "steal", "look 1", f"take hand {dads}", "discard 1C")
        note_the_cover()
        uncover(page)
        dads_recap = re.search('id="recap".*', page.frames[-1])[0]
        page.play("draw deck", "end")
        note_the_cover()
        uncover(page)
        return [*views, page.regions, page.log, page.frames[-1]], dads_recap

    shared_by(ann, "Mum", "Dad")  # since only somebody's first game has the primer
    first, second = seen("7C", "W", "8D 9H"), seen("X", "10S", "W 6C")
    assert first[0] == second[0]
    assert "Mum stole a wild from your hand" in first[1]
    assert "Mum stole the 10 of spades from your hand" in second[1]
