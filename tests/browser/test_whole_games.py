"""Whole games, played as people would: with a mouse, a finger or a keyboard."""

import re

from playwright.sync_api import expect

from accounts.models import User
from games.engine.snapshot import dump_cards
from games.engine.state import deal
from games.models import Game
from games.play.live_game import dumps_state
from tests.browser.hands import Dragger, Player, Shortcutter, Tapper, Typist, sign_up
from tests.support.cast import game_of, stacked

MOVING = {"reduced_motion": "no-preference"}
PHONE = {"size": (360, 640), "has_touch": True, "is_mobile": True}
# The first seat wins on its second turn, after the other has robbed its Run.
DUEL = stacked(
    "3H 4S W 6C 7H 9C 9C 9D 9D 1D",
    "9S 1H 4H 8H 10H 12H 4D 8D 11D 12D",
    up="12S",
    draws="4D 2C 6S 2S 11D 3C 8D 3S 12D",
)


def play_to_a_win(first, second):
    first.draw()
    first.drop("3H 4S 6C 7H W", "Run")
    expect(first.page.locator(".far .opened")).to_contain_text("Steal from")
    first.take("hand 9S")
    first.end_turn()

    second.draw()
    second.drop("1H 4H 8H 10H 12H", "Suit")
    second.take("run 6C")
    expect(first.page.locator("#notice")).to_contain_text("stole the 6 of clubs from your Run")
    second.end_turn()

    first.reload()
    expect(first.page.locator("#latest.alarm")).to_contain_text("stole the 6 of clubs")
    expect(first.page.locator("#bank-0-run")).to_contain_text("needs a 6")
    first.draw()
    first.fortify("6S", "Run")
    expect(first.page.locator("#bank-0-run .complete")).to_be_visible()
    first.drop("9C 9C 9D 9D 9S", "Set")
    first.take("suit 1H")
    first.end_turn()
    for _ in range(3):
        second.draw()
        second.end_turn()
        first.draw()
        if "12D" not in first.hand:
            first.end_turn()
    first.drop("1D 4D 8D 11D 12D", "Suit")
    expect(first.page.locator("#stage h2")).to_have_text("You win!")
    expect(second.page.locator("#stage")).to_contain_text("A Run, a Set and a Suit, all complete.")


def restack(game, deck):
    """The site shuffles at random, so the test deals again before anybody has moved."""
    state = deal(game.state.setup, game.state.seed, deck)
    Game.objects.update(snapshot=dumps_state(state), stacked_deck=dump_cards(deck))


def test_two_people_sign_up_and_play_to_a_win(visit):
    host, friend = visit("/", **MOVING), visit("/", **MOVING)
    sign_up(host, "Ann")
    sign_up(friend, "Ben")
    host.get_by_role("link", name="Play with friends").click()
    host.get_by_role("button", name="Create the table").click()
    friend.goto(host.get_by_label("Invitation link").input_value())
    friend.get_by_role("button", name="Take a seat").click()
    host.get_by_role("button", name="Start the game").click()
    for page in (host, friend):
        page.wait_for_url(re.compile("/games/"))

    game = Game.objects.get()
    restack(game, DUEL)
    pages = {"Ann": host, "Ben": friend}
    first, second = (Player(pages[seat.name]) for seat in game.players.order_by("seat"))
    first.reload()
    second.reload()
    play_to_a_win(first, second)
    assert User.objects.get(seats__result="win") == game.players.get(seat=0).user


def test_a_game_by_tap_alone_on_a_small_phone(visit, ann, ben):
    address = game_of(ann, ben, deck=DUEL).get_absolute_url()
    play_to_a_win(
        Tapper(visit(address, ann, **PHONE, **MOVING)), Tapper(visit(address, ben, **PHONE))
    )


def test_a_game_by_drag_alone_with_a_finger_and_a_pen(visit, ann, ben):
    """Neither player passes up a play, so each turn ends with a discard or by itself."""
    hands = "3H 4S W 6C 7H 9C 9C 9D 9D 1D", "9S 1H 4H 8H 10H 12H 4D 8D 11D 12D"
    deck = stacked(*hands, up="12S", draws="12C 4D 2C 6S 2S 12D 3C 10D")
    address = game_of(ann, ben, deck=deck).get_absolute_url()
    finger = Dragger(visit(address, ann, **PHONE), "touch")
    pen = Dragger(visit(address, ben, size=(768, 1024)), "pen")
    for player, pile in ((finger, "deck"), (pen, "discard")):
        player.draw(pile)
        player.discard("12C")
    finger.draw()
    finger.drop("3H 4S 6C 7H W", "Run")
    finger.take("hand 9S")
    finger.drop("9C 9C 9D 9D 9S", "Set")
    finger.take("hand 11D")
    pen.draw()
    pen.drop("1H 4H 8H 10H 12H", "Suit")
    pen.take("run 6C")
    finger.draw()
    finger.fortify("6S", "Run")
    for player in (pen, finger) * 2:
        player.draw()
    finger.drop("1D 4D 10D 11D 12D", "Suit")
    expect(finger.page.locator("#stage h2")).to_have_text("You win!")


def test_a_game_by_keyboard_alone(visit, ann, ben):
    address = game_of(ann, ben, deck=DUEL).get_absolute_url()
    play_to_a_win(Shortcutter(visit(address, ann)), Typist(visit(address, ben)))


def test_teams_with_a_swap_and_a_partners_bank_fortified(visit, ann, ben, cat, dan):
    deck = stacked("9C 9C 9D 9D 9S 2H", "1C", "9H X 12C", "1D")
    address = game_of(ann, ben, cat, dan, teams=True, deck=deck).get_absolute_url()
    anns, bens, cats = (Player(visit(address, who)) for who in (ann, ben, cat))
    anns.draw()
    anns.drop("9C 9C 9D 9D 9S", "Set")
    anns.commit(anns.button("Steal from Dan"))
    anns.take("nothing")
    anns.end_turn()
    bens.draw()
    bens.discard("1C")

    cats.draw("discard")
    cats.select("9H")
    cats.commit(cats.page.locator("#bank-0-set .aimed"))
    expect(anns.page.locator("#log")).to_contain_text("Cat fortified your Set with the 9 of hearts")
    cats.select("X")
    cats.commit(cats.button("Swap with Ann"))
    Dragger(cats.page).swap("12C", "2H")
    expect(anns.page.locator('#hand .new[data-card="12C"]')).to_be_visible()
    expect(bens.page.locator("#log")).to_contain_text("Cat gave Ann a card and took one back.")
    assert "2H" in cats.hand


def test_one_click_starts_a_game_and_the_bot_answers(visit):
    page = visit("/")
    page.get_by_role("button", name="Play now").click()
    guest = Player(page)
    expect(page.locator("#primer")).to_contain_text("take the lessons")
    guest.press(guest.button("Hint"))
    expect(page.locator("#advice")).to_contain_text("Hint.")
    expect(page.locator("#primer")).to_have_count(0)
    guest.commit(page.locator(".pile.pointed"))
    guest.discard(guest.hand[0])
    expect(page.locator("#log .last", has_text="Easy bot")).to_have_count(1, timeout=40_000)
    expect(page).to_have_title(re.compile("Your turn"))


def test_resigning_is_confirmed_and_a_draw_can_be_agreed(visit, ann, ben):
    address = game_of(ann, ben).get_absolute_url()
    anns, bens = Player(visit(address, ann)), Player(visit(address, ben))
    for name in ("Menu", "Resign", "Keep playing", "Menu", "Offer a draw", "Yes, offer a draw"):
        anns.press(anns.button(name))
    bens.press(bens.button("Decline"))
    expect(anns.page.locator("#notice")).to_have_text("No draw: the game goes on.")
    for name in ("Menu", "Offer a draw", "Yes, offer a draw"):
        bens.press(bens.button(name))
    expect(anns.page.locator("#offer")).to_contain_text("Ben offers to end in a draw.")
    for name in ("Accept", "Yes, accept"):
        anns.press(anns.button(name))
    expect(anns.page.locator("#stage h2")).to_have_text("A draw")

    anns.page.goto(game_of(ann, ben).get_absolute_url())
    anns.connected()
    for name in ("Menu", "Resign", "Yes, resign"):
        anns.press(anns.button(name))
    expect(anns.page.locator("#stage h2")).to_have_text("Ben wins")


def test_the_lessons_lead_to_a_game_against_the_easiest_bot(visit):
    page = visit("/", size=(360, 640))
    page.get_by_role("main").get_by_role("link", name="Learn").click()
    page.get_by_role("button", name="Start the first lesson").click()
    learner = Player(page)

    def go_on(button="Next"):
        here = page.url
        learner.press(learner.on_stage(button))
        page.wait_for_url(lambda url: url != here)
        learner.connected()

    learner.press(page.locator("#deck"))
    expect(page.locator("#notice")).to_contain_text("the 9 of hearts is a sure thing")
    learner.draw("discard")
    learner.select("9C")
    learner.press(learner.button("Discard"))
    expect(page.locator("#notice")).to_contain_text("fits with nothing else")
    learner.discard("12C")
    learner.draw()
    learner.discard("1D")
    go_on()
    learner.draw()
    expect(page.locator("#hand .advised")).to_have_count(5)
    learner.press(page.locator("#bank-0-run .lit"))
    learner.drop("", "Run")
    learner.take("hand W")
    learner.end_turn()
    go_on()
    learner.draw()
    learner.drop("9C 9D 9H 9S W", "Set")
    learner.take("run W=6D")
    learner.end_turn()
    go_on()
    learner.draw()
    learner.fortify("5S")
    learner.fortify("8D")
    learner.end_turn()
    go_on()
    learner.draw()
    learner.select("X")
    learner.commit(learner.button("Steal"))
    learner.take("run 9H")
    learner.drop("9C 9C 9D 9H 9S", "Set")
    expect(page.locator("#stage h2")).to_have_text("You win!")
    go_on()
    learner.draw()
    learner.fortify("6H")
    learner.select("X")
    learner.press(learner.button("Steal"))
    learner.commit(learner.on_stage("Swap with your partner"))
    learner.button("Swap").click(force=True)
    expect(page.locator("#notice")).to_contain_text("Choose a card to give")
    page.locator('.pointed[data-card="12C"]').click()
    page.locator(".pointed").get_by_label("Take the 2 of hearts").check()
    learner.commit(learner.button("Swap"))
    learner.end_turn()
    go_on("Play the easy bot")
    expect(page.locator(".far .who")).to_contain_text("Easy bot")
