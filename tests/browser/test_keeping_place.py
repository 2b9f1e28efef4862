"""Neither an update nor a lost socket takes away what somebody is reading or choosing."""

import pytest
from playwright.sync_api import expect

from games.models import ChatLine
from tests.browser.hands import Player
from tests.browser.test_table import RUN, Wire
from tests.history.recorded import played_out
from tests.support.cast import game_of, pass_turns, play, stacked

TO_THE_END = "list => list.scrollHeight - list.clientHeight - list.scrollTop"


def follows_only_from_its_end(page, name, add_a_line):
    scroller = page.locator(f".scroll:has(#{name})")

    def grow():
        lines = page.locator(f"#{name} > li:visible")
        before = lines.count()
        add_a_line()
        expect(lines).not_to_have_count(before)

    grow()
    assert scroller.evaluate(TO_THE_END) < 2
    scroller.evaluate("list => list.scrollTop = 20")
    grow()
    assert scroller.evaluate("list => list.scrollTop") == 20
    scroller.evaluate("list => list.scrollTop = list.scrollHeight")
    grow()
    assert scroller.evaluate(TO_THE_END) < 2


def test_the_log_and_the_chat_stay_where_they_are_read(visit, join, server, ann, ben, cat):
    game = game_of(ann, ben)
    pass_turns(game, 14)
    for _ in range(30):
        ChatLine.objects.create(game=game, author=cat, text="Hm", from_spectator=False)
    page = Player(visit(game.get_absolute_url(), ann)).page
    expect(page.locator("#chat > li")).to_have_count(30)
    page.evaluate("delete Element.prototype.checkVisibility")  # as in Safari before 17.4
    bens = join(server, game, ben)
    follows_only_from_its_end(page, "chat", lambda: bens.send("say", text="Hello!"))
    follows_only_from_its_end(page, "log", lambda: pass_turns(game, 1))


def test_so_does_a_replays_log(visit, ann, ben):
    address = f"/games/{played_out(ann, ben).id}/replay/?move=30"
    page = visit(address, ann, size=(1200, 500))
    follows_only_from_its_end(page, "log", lambda: page.keyboard.press("ArrowDown"))


def at_the_table(visit, game, user):
    page = visit("/", user)
    wire = Wire(page)
    page.goto(game.get_absolute_url())

    def reconnect():
        sockets = len(wire.routes)
        page.evaluate("delete room.dataset.connected; dispatchEvent(new Event('offline'))")
        page.wait_for_selector("#room[data-connected]")
        assert len(wire.routes) == sockets + 1

    return Player(page), reconnect


@pytest.mark.parametrize(
    ("before", "cards", "action", "wild"),
    [
        ((), "3H 4S W 6C 7H", "Drop", "W=5H"),
        ((RUN, "take nothing"), "W", "Fortify", "W=8H"),
    ],
)
def test_a_preview_and_its_wild_outlive_the_socket(visit, ann, ben, before, cards, action, wild):
    game = game_of(ann, ben, deck=stacked("3H 4S 5D 6C 7H W", ""))
    play(game, "draw deck", *before)
    anns, reconnect = at_the_table(visit, game, ann)
    anns.select(cards)
    anns.press(anns.button(action))
    plan = anns.page.locator(f'.plan[data-move*="{wild}"]')
    plan.wait_for()
    reconnect()
    anns.commit(plan)
    assert wild in " ".join(game.record().moves).split()


def test_so_do_a_selection_and_both_steps_of_a_swap(visit, ann, ben, cat, dan):
    game = game_of(ann, ben, cat, dan, teams=True, deck=stacked("X 12C", "", "2H", ""))
    play(game, "draw deck")
    anns, reconnect = at_the_table(visit, game, ann)
    anns.select("X")
    reconnect()
    anns.press(anns.button("Steal"))
    expect(anns.on_stage("Swap with your partner")).to_be_visible()
    reconnect()
    anns.commit(anns.on_stage("Swap with your partner"))
    anns.select("12C")
    anns.page.get_by_label("Take the 2 of hearts").first.check()
    reconnect()
    anns.commit(anns.button("Swap"))
    assert game.record().moves[-1] == "trade 12C 2H"
