"""Every phase of a crowded table, and every page, against the layout rules and axe."""

import os

import pytest
from allauth.account.models import EmailAddress
from playwright.sync_api import expect

from games.engine.banks import Bank, Banks, Kind
from games.engine.snapshot import load_cards
from games.engine.state import Phase
from games.lobby.tables import seating
from games.models import Award, Game
from games.play.live_game import dumps_state
from tests.browser.hands import SIZES, Player, is_in_pseudo_language, worded
from tests.browser.layout import accessibility_faults, language_faults, layout_faults
from tests.support.cast import (
    eventually,
    game_of,
    member,
    pass_turns,
    play,
    ranked_game_of,
    resign,
    stacked,
)
from tests.support.events import event_pages

# axe is slow, and a wide screen adds only the side panel and the one-line masthead.
WIDE_TOO = ("play", "page")
# What a browser's own bars leave of a small phone and of two laptops.
WITH_LOW = [SIZES[0], (375, 553), (1280, 560), (1366, 620), *SIZES[1:]]
COVERED_BY_LABELS = """() => [...document.querySelectorAll(".aim.lit span")].flatMap((label) => {
  const over = label.getBoundingClientRect();
  return [...document.querySelectorAll(".facts > *, .bank .card")].filter((it) => {
    const { left, top, right, bottom } = it.getBoundingClientRect();
    const meets = left < over.right && right > over.left && top < over.bottom && bottom > over.top;
    return meets && it.checkVisibility({ opacityProperty: true });
  }).map((it) => it.textContent);
})"""


def _keep_picture(page, name):
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=f"{folder}/{name}.png", full_page=True)


def inspect(page, name, sizes=SIZES):
    if is_in_pseudo_language(page):
        faults = layout_faults(page, SIZES[0]) + language_faults(page)
        _keep_picture(page, f"pseudo-{name}")
        return [f"{name}: {fault}" for fault in faults]
    faults = []
    for size in sizes:
        faults += [f"{name} at {size}: {fault}" for fault in layout_faults(page, size)]
        _keep_picture(page, f"{name}-{size[0]}")
        if size == sizes[0] or (size == sizes[-1] and name in WIDE_TOO):
            faults += [f"{name} at {size}: {fault}" for fault in accessibility_faults(page)]
    return faults


@pytest.fixture
def crowded(ann, cat, dan):
    """2v2 with eleven cards in hand, a Run of twelve, a broken Set and the longest of names."""
    deck = stacked(
        "3H 4S W 6C 7H 9C 9D X 1S 12D",
        "1C 2D 3S 4H 5C 6D 7S 8H 9S 10C",
        "5D 5H 5S 5H W 2C 3C 8C 11C 12C",
        "1H 2H 6H 10H 11H 7C 7D 7D 7S W",
        draws="2S 11D 8D 8S 4D 12H 4C 7C 9H 2H 3D 10S 9H",
    )
    game = game_of(
        ann, member("Wilhelmina_Moneybags"), cat, dan, teams=True, clock="relaxed", deck=deck
    )
    nothing = ("look 0", "take nothing")
    pass_turns(game, 1)
    play(game, "draw deck", "drop run 1C 2D 3S 4H 5C 6D 7S 8H 9S 10C 11D", *nothing, "end")
    play(game, "draw deck", "drop set 5D 5H 5S 5H W=5C", "look 3", "take nothing")
    play(game, "drop suit 2C 3C 8C 11C 12C", "look 3", "take nothing", "end")
    play(game, "draw deck", "drop suit 1H 2H 6H 10H 11H", "look 2", "take set 5D")
    play(game, "drop set 7C 7D 7D 7S W=7H", *nothing, "end")
    pass_turns(game, 1)
    play(game, "draw deck", "fortify 1 run 12H", "end", "draw deck", "end", "draw deck", "end")
    pass_turns(game, 1)
    play(game, *["draw deck", "end"] * 3)
    return game


def test_every_phase_of_a_crowded_table(visit_in_both, crowded, ann):
    page = visit_in_both(crowded.get_absolute_url(), ann)
    anns = Player(page)
    faults = inspect(page, "draw")
    anns.draw()
    anns.select("X")
    faults += inspect(page, "play", WITH_LOW)
    anns.press(anns.button("Steal"))
    expect(anns.on_stage("Swap with your partner")).to_be_visible()
    faults += inspect(page, "steal-card")
    anns.commit(anns.on_stage("Swap with your partner"))
    faults += inspect(page, "swap")
    anns.swap("12D", page.locator(".pick input").first.input_value())
    anns.select("3H 4S W 6C 7H")
    anns.press(anns.button("Drop"))
    expect(anns.on_stage("Drop Run")).to_be_visible()
    faults += inspect(page, "preview")
    anns.commit(anns.on_stage("Drop Run"))
    faults += inspect(page, "look", WITH_LOW)
    for size in [] if is_in_pseudo_language(page) else WITH_LOW:
        page.set_viewport_size({"width": size[0], "height": size[1]})
        faults += [f"at {size} a label covers {it}" for it in page.evaluate(COVERED_BY_LABELS)]
    anns.commit(anns.button("Steal from Wilhelmina_Moneybags"))
    anns.pick(page.locator(".pick input").nth(4))
    faults += inspect(page, "take")
    anns.press(anns.button("Menu"))
    faults += inspect(page, "menu", SIZES[:1])
    anns.press(anns.button("Back to the table"))
    anns.press(anns.button("Log & chat"))
    faults += inspect(page, "chat", SIZES[:2])
    anns.press(anns.button("Log & chat"))
    faults += inspect(visit_in_both(crowded.get_absolute_url()), "spectator")
    resign(crowded, 1)
    resign(crowded, 3)
    expect(page.locator("#stage h2")).to_have_text(worded(page, "Your team wins!"))
    faults += inspect(page, "end")
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("players", [2, 4])
def test_a_steal_from_three_banks(visit_in_both, ann, players):
    game = game_of(ann, *["easy"] * (players - 1), clock="relaxed", seed="layout")
    run = Bank(Kind.RUN, load_cards("1C 2D 3S 4H 5C 6D 7S 8H 9S 10C 11D 12H"))
    five = Bank(Kind.SET, load_cards("7C 7D 7D W=7H 7S"))
    broken = Bank(Kind.SUIT, load_cards("1H 2H 6H 10H"))
    banks = (Banks(suit=broken), *[Banks(run, five, broken)] * (players - 1))
    state = game.state._replace(banks=banks, phase=Phase.TAKE, victim=1)
    Game.objects.update(snapshot=dumps_state(state))
    page = Player(visit_in_both(game.get_absolute_url(), ann)).page
    expect(page.locator(".pick")).to_have_count(21)
    faults = inspect(page, f"full-steal-{players}", [*SIZES, (1280, 800)])
    assert not faults, "\n".join(faults)


def test_the_news_of_an_achievement_waits_for_a_steal_to_end(visit, ann):
    game = game_of(ann, "easy", clock="relaxed", seed="layout")
    state = game.state._replace(phase=Phase.TAKE, victim=1)
    Game.objects.update(snapshot=dumps_state(state))
    Award.objects.create(user=ann, key="first-win")
    page = Player(visit(game.get_absolute_url(), ann)).page
    news = page.locator("#award-news > div")
    expect(news).to_be_attached()
    expect(news).to_be_hidden()
    page.wait_for_timeout(3000)  # by when news that is showing counts as read
    assert not ann.awards.get().told
    page.locator("#take-nothing").click()
    page.get_by_role("button", name="Yes").click()
    expect(news).to_be_visible()
    eventually(lambda: ann.awards.get().told)


def test_every_phase_of_a_duel(visit_in_both, ann, ben):
    deck = stacked("3H 4S W 6C 5H 9C 9D 9S 9H 1D", "2C 3D 4D 5S 6H 8C 8C 8D 8H 8S", draws="12C 2S")
    game = game_of(ann, ben, deck=deck)
    page = visit_in_both(game.get_absolute_url(), ann)
    anns = Player(page)
    anns.draw()
    anns.select("3H 4S 5H 6C W")
    anns.press(anns.bank("Run"))
    expect(page.locator(".wilds .plan")).to_have_count(2)
    faults = inspect(page, "duel-wild")
    anns.commit(anns.on_stage("wild"))
    faults += inspect(page, "duel-take-hand")
    anns.take("hand 2C")
    play(game, "end", "draw deck", "drop set 8C 8C 8D 8H 8S", "take run 5H", "end")
    anns.draw()
    faults += inspect(page, "duel-broken")
    anns.press(anns.button("See the whole discard pile"))
    expect(page.locator(".spread li")).to_have_count(1)
    faults += inspect(page, "duel-discards", SIZES[:1])
    anns.press(anns.button("Back to the table"))
    page.keyboard.press("?")
    faults += inspect(page, "duel-keys", SIZES[-1:])
    page.keyboard.press("Escape")
    resign(game, 0)
    expect(page.locator("#stage h2")).to_have_text(worded(page, "Ben wins"))
    faults += inspect(page, "duel-loss")
    assert not faults, "\n".join(faults)


def test_the_other_modes_and_a_lesson(visit_in_both, ann, ben):
    page, faults = visit_in_both("/learn/", ann), []
    for name, players in (("duel", (ann, "easy")), ("three", (ann, ben, "easy"))):
        page.goto(game_of(*players, seed="layout").get_absolute_url())
        Player(page).draw()
        faults += inspect(page, name, WITH_LOW)
    for lesson in ("Draw and discard", "Two against two"):
        page.goto("/learn/")
        page.get_by_role("button", name=worded(page, lesson, exact=False)).click()
        Player(page)
        faults += inspect(page, f"lesson-{lesson.split()[0].lower()}")
    assert not faults, "\n".join(faults)


def test_every_page(visit, ben):
    ann = member("Wilhelmina_Moneybags")  # as long as a name can be
    EmailAddress.objects.create(user=ann, email="ann@example.com", verified=True, primary=True)
    EmailAddress.objects.create(user=ann, email="ann@not-yet-confirmed.example.com")
    played = ranked_game_of(ann, ben)
    pass_turns(played, 4)
    resign(played, 1)
    Award.objects.bulk_create(Award(user=user, key="ranked", told=True) for user in (ann, ben))
    game_of(ann, ben)
    visitors = ["/", "/rules/", "/learn/", "/accounts/signup/", "/accounts/login/"]
    visitors += ["/accounts/password/reset/", "/preferences/", "/daily/", "/stats/", "/replay/"]
    visitors += ["/privacy/"]
    members = ["/lobby/", "/tables/new/", "/leaderboard/", "/players/Ben/", "/people/Ben/"]
    members += ["/settings/", "/accounts/email/", "/accounts/password/change/"]
    members += ["/", "/achievements/"]
    members += ["/friends/", "/people/Ben/challenge/", "/slow/", "/inbox/"]
    members += [seating.open_table(ann, mode="2v2").get_absolute_url()]
    members += [played.get_absolute_url() + part for part in ("replay/", "review/")]
    members += event_pages(ann, ben)
    faults = []
    for user, addresses in ((None, visitors), (ann, members)):
        page = visit("/", user)
        for address in addresses:
            page.goto(address)
            # A page that waits for its review loads again when the review is ready.
            expect(page.get_by_role("heading", name="Reviewing the game")).to_have_count(0)
            words = [word for word in address.split("/") if word and len(word) != 12]
            faults += inspect(page, "-".join(["page", *words]), [SIZES[0], SIZES[-1]])
    assert not faults, "\n".join(faults)
