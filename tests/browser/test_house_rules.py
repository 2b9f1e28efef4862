"""The table under house rules, with the largest hands that they allow."""

from playwright.sync_api import expect

from games.engine.cards import FULL_DECK, without
from games.engine.snapshot import load_cards
from tests.browser.hands import SIZES, Player
from tests.browser.test_layout import inspect
from tests.support.cast import game_of

SCREENS = [*SIZES[:3], (1280, 800)]
TWELVE = load_cards("3H 4S 5D 6C 7H X 1C 1D 9S 9H 11D 12C")
DECK = (*TWELVE, *without(FULL_DECK, *TWELVE))


def test_a_steal_that_is_only_a_look(visit, ann, ben):
    game = game_of(ann, ben, rules=("hand-of-12", "no-hand-steals"), deck=DECK)
    anns = Player(page := visit(game.get_absolute_url(), ann))
    faults = inspect(page, "rules-opening", SCREENS)
    anns.press(anns.button("Read them"))
    expect(page.get_by_role("dialog")).to_contain_text("never from a hand")
    faults += inspect(page, "rules-menu", SCREENS[:1])
    anns.press(anns.button("Back to the table"))
    anns.draw()
    expect(page.locator("#hand > *")).to_have_count(13)
    anns.select("X")
    faults += inspect(page, "rules-thirteen", SCREENS)
    anns.commit(anns.button("Only look at Ben"))
    expect(page.locator("#prompt")).to_contain_text("nothing may be taken from a hand")
    expect(page.locator(".glimpse .card")).to_have_count(12)
    faults += inspect(page, "rules-look", SCREENS)
    with anns.answered():
        page.keyboard.press("n")
    expect(page.locator(".known .card")).to_have_count(12)
    faults += inspect(page, "rules-known", SCREENS)
    assert not faults, "\n".join(faults)


def test_four_hands_of_twelve(visit, ann, ben, cat, dan):
    game = game_of(ann, ben, cat, dan, teams=True, rules=("hand-of-12",), deck=DECK)
    anns = Player(page := visit(game.get_absolute_url(), ann))
    faults = inspect(page, "twelve-opening", SCREENS)
    anns.draw()
    anns.select("X")
    faults += inspect(page, "twelve-drawn", SCREENS)
    anns.commit(anns.button("Steal from Ben"))
    expect(page.locator(".pick")).to_have_count(12)
    faults += inspect(page, "twelve-steal", SCREENS)
    assert not faults, "\n".join(faults)
