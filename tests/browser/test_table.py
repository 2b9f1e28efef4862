"""What the page's own scripts keep: order, selection, focus, the clock and the connection."""

import datetime
import re
from functools import partial

import pytest
from django.db.models import F
from playwright.sync_api import expect

from games.models import Game
from games.play import actions
from tests.browser.hands import Player
from tests.support.cast import game_of, make_due, play, resign, stacked

ANNS = "1C 2D 4H 6S 8C 9D 10H 11S 12C W"
RUN = "drop run 3H 4S 5D 6C 7H"


@pytest.fixture
def visit(visit):
    """With motion, so that cards in flight meet reloads, lost sockets and late frames."""
    return partial(visit, reduced_motion="no-preference")


def selected(player):
    pressed = player.page.locator('#hand [aria-pressed="true"]')
    return sorted(pressed.evaluate_all("all => all.map(card => card.dataset.card)"))


def test_a_stolen_card_alone_is_deselected_and_order_and_focus_stay(visit, ann, ben):
    game = game_of(ben, ann, deck=stacked("3H 4S 5D 6C 7H", ANNS))
    anns, bens = (Player(visit(game.get_absolute_url(), who)) for who in (ann, ben))
    card = anns.page.locator('#hand [data-card="W"]')
    card.drag_to(anns.page.locator('#hand [data-card="2D"]'))
    anns.select("4H 6S 8C 9D")
    order = anns.hand
    assert order[:3] == ["1C", "W", "2D"]

    bens.draw()
    bens.drop("3H 4S 5D 6C 7H", "Run")
    bens.take("hand 6S")
    expect(anns.page.locator("#notice")).to_contain_text("stole the 6 of spades from your hand")
    assert selected(anns) == ["4H", "8C", "9D"]
    assert anns.hand == [card for card in order if card != "6S"]
    expect(anns.page.locator('#hand [data-card="9D"]')).to_be_focused()
    anns.reload()
    assert anns.hand == [card for card in order if card != "6S"]


def test_sorting_and_the_reason_against_an_action(visit, ann, ben):
    game = game_of(ann, ben, deck=stacked(ANNS, "", draws="3C"))
    anns = Player(visit(game.get_absolute_url(), ann))
    anns.select("1C")
    anns.page.locator("#deck").dblclick()
    expect(anns.page.locator('#hand .new[data-card="3C"]')).to_be_visible()
    anns.press(anns.button("Sort"))
    assert anns.hand[:4] == ["1C", "3C", "8C", "12C"]
    assert selected(anns) == ["1C"]
    anns.select("2D 3C 4H 6S")
    anns.button("Drop").click(force=True)
    expect(anns.page.locator("#notice")).to_contain_text("you are missing a 5")
    assert game.moves.count() == 1


def test_a_new_sorting_preference_reaches_the_game_that_it_was_set_from(visit, ann, ben):
    anns = Player(visit(game_of(ann, ben, deck=stacked(ANNS, "")).get_absolute_url(), ann))
    anns.press(anns.button("Menu"))
    anns.page.get_by_role("link", name="Preferences").click()
    anns.page.get_by_label("By suit").check()
    anns.press(anns.button("Save"))
    anns.connected()
    assert anns.hand[:3] == ["1C", "8C", "12C"]


def test_a_wild_is_declared_by_tapping_a_card_that_it_could_be(visit, ann, ben):
    game = game_of(ann, ben, deck=stacked("3C 4D 5H 6S W", ""))
    anns = Player(visit(game.get_absolute_url(), ann))
    anns.draw()
    anns.select("3C 4D 5H 6S W")
    anns.press(anns.bank("Run"))
    expect(anns.page.locator("#prompt")).to_have_text("Choose what your wild stands for.")
    anns.commit(anns.page.locator('#stage use[href="#w7C"]').locator(".."))
    assert game.record().moves[1] == "drop run 3C 4D 5H 6S W=7C"


def test_the_countdown_follows_the_server_when_the_device_is_wrong(visit, ann, ben):
    page = visit("/", ann)
    page.clock.set_system_time(datetime.datetime.now(datetime.UTC) + datetime.timedelta(minutes=5))
    page.goto(game_of(ann, ben, clock="relaxed").get_absolute_url())
    expect(page.locator("#clock")).to_have_text(re.compile(r"1:00|0:[3-5]\d"))


class Wire:
    """Stands between a page and its server, to lose or repeat frames."""

    def __init__(self, page):
        self.frames, self.routes, self.dead = [], [], []
        self._delayed = None
        page.route_web_socket(re.compile("/ws/game/"), self._connect)

    def _connect(self, route):
        self.routes.append(route)

        def relay(frame):
            self.frames.append(frame)
            if route in self.dead:
                return
            if self._delayed is None:
                route.send(frame)
            else:
                self._delayed.append((route, frame))

        route.connect_to_server().on_message(relay)

    def cut(self):
        """Open sockets go silent for good, and new ones hear nothing until `mend`."""
        self.dead, self._delayed = list(self.routes), []

    def delay(self):
        """A round trip of any length: nothing comes back until `mend`."""
        self._delayed = []

    def mend(self):
        delayed, self._delayed = self._delayed, None
        for route, frame in delayed:
            route.send(frame)


def test_a_socket_that_dies_silently_is_noticed_and_the_steal_resumes(visit, ann, ben, cat):
    game = game_of(ann, ben, cat, clock="relaxed", deck=stacked("3H 4S 5D 6C 7H", "", "W"))
    play(game, "draw deck", RUN, "look 2")
    page = visit("/", ann)
    wire = Wire(page)
    page.goto(game.get_absolute_url())
    anns = Player(page)
    wire.cut()
    expect(page.locator("#connection")).to_have_text("Reconnecting…")
    make_due(game, seconds=200)  # the phone slept through the turn, and into the reserve
    Game.objects.update(version=F("version") + 1)
    wire.mend()
    page.wait_for_selector("#room:not(.offline)")
    expect(page.locator("#clock.reserve")).to_have_text(re.compile(r"3:[012]\d"))
    expect(page.locator(".opened h2")).to_have_text("Steal from Cat")
    anns.take("hand W")
    expect(page.locator("#log > li", has_text="You dropped a Run")).to_have_count(1)


def test_an_old_frame_never_replaces_a_new_one(visit, ann, ben):
    page = visit("/", ann)
    wire = Wire(page)
    page.goto(game_of(ann, ben).get_absolute_url())
    anns = Player(page)
    anns.draw()
    wire.routes[-1].send(wire.frames[0])
    wire.routes[-1].send('<div id="notice"><p>That was delivered.</p></div>')
    expect(page.locator("#notice")).to_have_text("That was delivered.")
    assert len(anns.hand) == 11


def test_logging_out_in_another_tab_takes_the_hand_off_the_table(visit, ann, ben):
    anns = Player(visit(game_of(ann, ben).get_absolute_url(), ann))
    other_tab = anns.page.context.new_page()
    other_tab.goto("/accounts/logout/")
    other_tab.get_by_role("main").get_by_role("button", name="Log out").click()
    expect(anns.page.locator("#hand > *")).to_have_count(0)
    expect(anns.page.locator("#controls > *")).to_have_count(0)


def test_chat_reaches_the_table_until_its_author_is_muted(visit, ann, ben):
    address = game_of(ann, ben).get_absolute_url()
    anns, bens = Player(visit(address, ann)), Player(visit(address, ben))
    bens.page.get_by_label("Your message").fill("<b>boo</b>")
    bens.press(bens.button("Send"))
    expect(bens.page.get_by_label("Your message")).to_have_value("")
    anns.press(anns.button("Good luck!"))
    expect(anns.page.locator("#chat span")).to_have_text(["<b>boo</b>", "Good luck!"])
    anns.page.locator("#chat").get_by_role("button", name="Ben").click()
    anns.press(anns.button("Mute"))
    expect(anns.page.locator("#chat span")).to_have_text(["Good luck!"])


def test_a_first_visit_to_the_table_is_under_150_kb(visit, ann, ben):
    page = visit(game_of(ann, ben).get_absolute_url(), ann)
    Player(page)
    sizes = page.evaluate("performance.getEntries().map(entry => entry.transferSize ?? 0)")
    assert 20_000 < sum(sizes) < 150_000


def test_an_open_chat_on_a_phone_hides_neither_an_offer_nor_the_end(visit, ann, ben):
    game = game_of(ann, ben)
    anns = Player(visit(game.get_absolute_url(), ann, size=(360, 640)))
    anns.press(anns.button("Log & chat"))
    actions.offer_draw(actions.Actor(game.id, 1))
    anns.button("Accept").click(trial=True)  # fails if anything covers it
    expect(anns.page.locator("#side")).to_be_visible()
    resign(game, 1)
    expect(anns.page.locator("#side")).to_be_hidden()
    expect(anns.page.locator("#stage h2")).to_have_text("You win!")


def test_a_whole_turn_takes_a_few_keys(visit, ann, ben):
    game = game_of(ann, ben, deck=stacked(ANNS, "", draws="5D"))
    page = Player(visit(game.get_absolute_url(), ann)).page
    page.locator("#hand > *").first.focus()
    for keys, outcome in (
        ("ArrowUp Enter", "#hand .new"),
        ("ArrowDown Enter", "#do-finish:not([aria-disabled])"),
        ("ArrowDown Enter", "#prompt :not(.yours)"),
    ):
        for key in keys.split():
            page.keyboard.press(key)
        expect(page.locator(outcome)).to_be_visible()
    expect(page.locator("#log")).to_contain_text("You discarded the 5 of diamonds.")


def test_a_player_who_has_left_is_told_so_once_and_offered_no_way_out(visit, ann, ben, cat, dan):
    game = game_of(ann, ben, cat, dan, teams=True)
    bens = Player(visit(game.get_absolute_url(), ben))
    bens.press(bens.button("Menu"))
    expect(bens.button("Resign")).to_be_visible()
    resign(game, 1)
    for name in ("Resign", "Offer a draw"):
        expect(bens.button(name)).to_be_hidden()
    line = bens.page.locator("#log li", has_text="a bot took over the seat")
    expect(line).to_have_count(1)
    bens.reload()
    expect(line).to_have_count(1)
