import re

from playwright.sync_api import expect

from games.lobby.ranked import queue
from games.lobby.tables import seating
from games.models import Game, Presence
from tests.browser.hands import Player, sign_up
from tests.lobby.crowd import finished_duel, table_of
from tests.support.cast import eventually, game_of, resign


def test_the_lobby_updates_without_reloading_and_keeps_what_was_ticked(visit, ann, ben, cat):
    page = visit("/lobby/", ann)
    page.get_by_role("checkbox", name="Teams").check()
    visit("/rules/", ben)
    queue.join(ben, ["ffa"])
    table_of(ben, public=True)
    game_of(ben, cat, listed=True)
    expect(page.locator("#counts")).to_have_text("2 online · 1 in the ranked queue")
    expect(page.get_by_text("Ben's table")).to_be_visible()
    expect(page.get_by_role("link", name="Watch")).to_be_visible()
    expect(page.locator(".ladder", has_text="Free-for-all")).to_contain_text("1 queueing")
    expect(page.get_by_role("checkbox", name="Teams")).to_be_checked()


def test_an_invitation_survives_signing_up_and_the_start_is_heard_elsewhere(visit, ann):
    host = visit("/tables/new/", ann, permissions=["clipboard-read", "clipboard-write"])
    host.get_by_role("button", name="Create the table").click()
    host.get_by_role("button", name="Copy").click()
    expect(host.get_by_role("button", name="Copied")).to_be_visible()
    expect(host.get_by_role("img", name="QR code")).to_be_visible()

    friend = visit(host.evaluate("navigator.clipboard.readText()"), size=(360, 640))
    sign_up(friend, "Ben")
    friend.get_by_role("button", name="Take a seat").click()
    friend.get_by_role("link", name="Read the rules").click()
    expect(host).to_have_title(re.compile("Everybody is here"))
    host.set_viewport_size({"width": 360, "height": 640})
    expect(host.get_by_role("button", name="Start the game")).to_be_in_viewport(ratio=1)
    host.get_by_role("button", name="Start the game").click()
    friend.get_by_role("link", name="Go to your game").click()
    assert len(Player(friend).hand) == 10
    expect(host).to_have_url(friend.url)


def test_next_ranked_game_joins_the_queue(visit, ann, ben):
    page = visit(finished_duel(ann, ben).get_absolute_url(), ann)
    page.get_by_role("button", name="Next ranked game").click()
    expect(page.get_by_text("Looking for a game")).to_be_attached()


def test_a_player_waiting_at_the_table_is_taken_to_its_game(visit, ann, ben):
    table = table_of(ann, ben)
    page = visit(table.get_absolute_url(), ben)
    expect(page).to_have_url(re.compile(seating.start(table.id, ann).id))


def test_a_rematch_brings_both_to_a_new_game_with_the_other_going_first(visit, ann, ben):
    game = game_of(ann, ben)
    resign(game, 0)
    asking, answering = (Player(visit(game.get_absolute_url(), user)) for user in (ann, ben))
    asking.press(asking.button("Rematch"))
    expect(asking.page.get_by_text("has not answered yet")).to_be_visible()
    answering.press(answering.button("Join the rematch"))
    expect(asking.page).to_have_url(re.compile("/games/"))
    rematch = Game.objects.get(status="live")
    for player in (asking, answering):
        expect(player.page).to_have_url(re.compile(rematch.id))
    assert rematch.players.get(seat=0).user == ben


def test_a_waiting_tab_still_hears_the_start_after_its_guest_signs_up_in_another(visit, ann):
    table = table_of(ann)
    waiting = visit(table.get_absolute_url())
    waiting.get_by_role("button", name="Take a seat").click()
    waiting.get_by_role("link", name="Read the rules").click()
    expect(waiting).to_have_url(re.compile("/rules/"))
    eventually(Presence.objects.exists)
    with waiting.expect_websocket():
        other = waiting.context.new_page()
        other.goto("/rules/")
        sign_up(other, "Ben")
    visit(table.get_absolute_url(), ann).get_by_role("button", name="Start the game").click()
    expect(waiting.get_by_role("link", name="Go to your game")).to_be_visible()


def test_back_leaves_a_game_that_began_at_a_table(visit, ann):
    page = visit("/tables/new/", ann)
    for name in ("Create the table", "Add a bot", "Start the game"):
        page.get_by_role("button", name=name).click()
    Player(page)
    page.evaluate("history.back()")
    expect(page).to_have_url(re.compile("/tables/new/"))
