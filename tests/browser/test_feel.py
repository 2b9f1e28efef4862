"""The table answers at once, marks its big moments, and remembers what the player knows."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.hands import SIZES, Dragger, Player
from tests.browser.test_layout import inspect
from tests.browser.test_table import RUN, Wire
from tests.support.cast import game_of, pass_turns, play, stacked

MOVING = {"reduced_motion": "no-preference"}
ANNS = "3H 4S 5D 6C 7H 9C 9D 11S 12C 1D"
# Notes each sound's pitches, each vibration, and each motion that is marked on the table.
SPIES = """() => {
  window.felt = { pitches: [], vibrations: [], motions: [] };
  AudioContext.prototype.resume = async () => {};
  OscillatorNode.prototype.start = function () { felt.pitches.push(this.frequency.value); };
  OscillatorNode.prototype.stop = () => {};
  navigator.vibrate = (pattern) => felt.vibrations.push(String(pattern));
  addEventListener("animationstart", (event) => felt.motions.push(event.animationName));
}"""
ON_THE_NEXT_FRAME = """async (selectors) => {
  for (const selector of selectors) document.querySelector(selector).click();
  await new Promise(requestAnimationFrame);
  const count = (selector) => document.querySelectorAll(selector).length;
  const selected = count('[aria-pressed="true"]');
  return { selected, lit: count(".aimed"), flying: count(".flying") };
}"""


def test_nothing_waits_for_the_server_and_a_refused_card_slides_back(visit, ann, ben):
    game = game_of(ann, ben, deck=stacked(ANNS, "", draws="2S"))
    play(game, "draw deck")
    page = visit("/", ann, **MOVING)
    wire = Wire(page)
    page.goto(game.get_absolute_url())
    anns, card = Player(page), '[data-card="12C"]'

    wire.delay()
    assert page.evaluate(ON_THE_NEXT_FRAME, [card]) == {"selected": 1, "lit": 1, "flying": 0}
    assert page.evaluate(ON_THE_NEXT_FRAME, ["#bank-0-set button"])["flying"] == 1
    expect(page.locator(card)).to_have_css("opacity", "0")
    wire.mend()
    expect(page.locator("#notice")).to_contain_text("A Set needs five cards")
    expect(page.locator(".flying")).to_have_count(0)
    expect(page.locator(f'{card}[aria-pressed="true"]')).to_have_css("opacity", "1")
    anns.commit(anns.place("discard"))
    assert game.record().moves[-1] == "discard 12C"


def test_a_card_can_be_put_down_before_the_draw_is_answered(visit, ann, ben):
    game = game_of(ann, ben, deck=stacked(ANNS, ""))
    page = visit("/", ann)
    wire = Wire(page)
    page.goto(game.get_absolute_url())
    Player(page)
    wire.delay()
    page.evaluate(ON_THE_NEXT_FRAME, ["#deck", "#deck", '[data-card="12C"]', "#discard"])
    wire.mend()
    expect(page.locator("#prompt")).to_have_text("Ben's turn.")
    assert list(game.record().moves) == ["draw deck", "discard 12C"]
    expect(page.locator("#notice")).to_be_empty()


def test_a_drag_outlives_a_push_and_one_that_misses_plays_nothing(visit, ann, ben):
    game = game_of(ben, ann, deck=stacked("", ANNS))
    anns = Dragger(visit(game.get_absolute_url(), ann))
    page = anns.page
    anns.lift(anns.card("12C"), page.locator("#prompt"))
    pass_turns(game, 1)
    play(game, "draw deck")
    expect(page.locator("#discard.aimed")).to_be_visible()
    anns.point("up", page.locator("#prompt"))
    expect(page.locator(".ghost, .lifted, .aimed, .sent")).to_have_count(0)
    anns.discard("12C")
    assert game.record().moves[-1] == "discard 12C"


def test_no_single_tap_takes_a_card_or_gives_up_a_steal(visit, ann, ben):
    game = game_of(ann, ben, deck=stacked(ANNS, "W"))
    play(game, "draw deck", RUN)
    anns = Player(visit(game.get_absolute_url(), ann))
    anns.button("Take").click(force=True)
    expect(anns.page.locator("#notice")).to_contain_text("Choose one of their cards first")
    anns.page.get_by_label("Take a wild").dblclick()
    expect(anns.page.locator("#picked")).to_contain_text("which fits your Run")
    anns.press(anns.button("Take nothing"))
    anns.page.keyboard.press("Escape")
    assert game.record().moves[-1] == "look 1"
    anns.commit(anns.button("Take"))
    expect(anns.page.locator("#seat-1 .known .card")).to_have_count(9)


@pytest.mark.parametrize("is_quiet", [False, True])
def test_each_big_moment_is_its_own_unless_sound_and_motion_are_off(visit, ann, ben, is_quiet):
    ann.sound = not is_quiet
    ann.save()
    bens = "1H 4H 8H 10H 12H 2C 2D 11C 11H 5S"
    deck = stacked("3H 4S 5D 6C 7H 9C 9C 9D 9D 9S", bens, draws="1D 3C 6S 3S W 3D W 4C W 5C W")
    game = game_of(ann, ben, deck=deck)
    page = visit(game.get_absolute_url(), ann, **({} if is_quiet else MOVING))
    Player(page).select("3H")  # a browser vibrates only after a tap
    page.evaluate(SPIES)
    felt = []

    def after(*moves, motion):
        play(game, *moves)
        expect(page.locator("#version")).to_have_attribute("value", str(game.version))
        if not is_quiet:
            page.wait_for_function("name => felt.motions.includes(name)", arg=motion)
        felt.append(page.evaluate("[felt.pitches.splice(0), felt.vibrations.splice(0).at(-1)]"))

    after("draw deck", RUN, motion="stamp")
    play(game, "take nothing", "end", "draw deck", "drop suit 1H 4H 8H 10H 12H")
    after("take run 6C", motion="crack")
    after("end", "draw deck", "fortify 0 run 6S", motion="weld")
    after("drop set 9C 9C 9D 9D 9S", motion="throb")
    play(game, "take nothing", *["end", "draw deck"] * 7, "discard 5C", "draw deck")
    after("drop suit 1D W=2D W=2D W=2D W=2D", motion="payout")
    expect(page.locator("#stage h2")).to_have_text("You win!")
    if is_quiet:
        assert felt == [[[], None]] * 5
        assert page.evaluate("felt.motions") == []
    else:
        assert len({tuple(pitches) for pitches, _ in felt if pitches}) == 5
        assert len({vibration for _, vibration in felt if vibration}) == 5


def test_a_phrase_is_a_bubble_and_a_tap_skips_the_bots(visit, join, server, ann, ben):
    game = game_of(ann, ben)
    page = Player(visit(game.get_absolute_url(), ann, size=SIZES[0])).page
    join(server, game, ben).send("say", text="Good luck!")
    expect(page.locator(".far .bubble")).to_have_text("Good luck!")

    game = game_of(ann, "easy", "easy", bot_pause=600)
    pass_turns(game, 1)
    page.goto(game.get_absolute_url())
    Player(page).press(page.locator("#latest"))
    expect(page.locator("#deck.lit")).to_be_visible()
    expect(page.locator("#latest")).to_contain_text("Since your turn: ")


def test_single_keys_are_listed_and_can_be_turned_off(visit, ann, ben):
    game = game_of(ann, ben)
    anns = Player(visit(game.get_absolute_url(), ann))
    page = anns.page
    page.get_by_label("Your message").press_sequentially("dp?")
    page.locator("#deck").focus()
    page.keyboard.press("?")
    listed = page.locator("#keys kbd").all_text_contents()
    bound = page.locator("[aria-keyshortcuts]").evaluate_all(
        "all => all.map(it => it.ariaKeyShortcuts)"
    )
    assert {"D", "P", "V"} <= set(bound) <= set(listed)
    page.get_by_label("Use single-key shortcuts").uncheck()
    anns.reload()
    page.keyboard.press("d")
    anns.press(anns.place("discard"))
    expect(page.locator("#log > li")).to_have_text([re.compile("from the discard pile")])


def test_a_page_whose_scripts_are_another_releases_loads_again(visit, ann, ben):
    page = Player(visit(game_of(ann, ben).get_absolute_url(), ann)).page
    with page.expect_navigation():
        page.evaluate("room.dataset.markup = ''; dispatchEvent(new Event('offline'))")
    Player(page).draw()
    scripts = page.evaluate("performance.getEntriesByType('resource').map(it => it.name)")
    assert [it for it in scripts if re.search(r"/js/[\w-]+\.js", it)] == []  # all are hashed


def test_one_device_is_passed_round_with_nothing_left_on_it(visit):
    page = visit("/lobby/", size=SIZES[0])
    page.get_by_role("link", name="Pass and play").click()
    page.get_by_label("3 players").check()
    page.get_by_label("Player 2").fill("Gran")
    faults = inspect(page, "pass-and-play", SIZES[:1])
    page.get_by_role("button", name="Deal").click()
    player = Player(page)
    for name in ("Player 1", "Gran"):
        expect(page.locator(".cover h2")).to_contain_text(name)
        player.press(player.button("Show my cards"))
        expect(page.locator(".near .who")).to_contain_text(name)
        player.draw()
        player.discard(player.hand[0])
    faults += inspect(page, "cover")
    left = page.evaluate(
        "[room.outerHTML, announcer.outerHTML, JSON.stringify(sessionStorage)].join()"
    )
    assert not re.search(r"data-card|You drew|drew the|order.{1,3}:\[[^\]]", left)
    assert page.locator("#table use").count() == 2  # the deck's back, and the top discard
    assert not faults, "\n".join(faults)
