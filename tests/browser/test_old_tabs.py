"""Tabs that have fallen behind, and presses that fail. None may be silent."""

from playwright.sync_api import expect

from games.models import Block
from tests.browser.hands import Player
from tests.support.cast import game_of, play


def test_a_press_that_fails_says_so_and_a_switch_goes_back(visit, ann, ben):
    page = visit(game_of(ann, ben).get_absolute_url(), ann, size=(360, 640))
    anns, failure = Player(page), page.locator("#failure")
    anns.press(anns.button("Menu"))
    page.route("**/sound/", lambda route: route.fulfill(status=403))
    page.get_by_label("Sound").click()
    expect(page.locator("#menu #failure")).to_contain_text("this page has expired")
    expect(page.get_by_label("Sound")).to_be_checked()

    page.unroute("**/sound/")
    page.get_by_label("Sound").click()
    expect(failure).to_be_empty()

    page.context.set_offline(True)
    page.get_by_label("Sound").click()
    expect(failure).to_contain_text("You are offline")
    expect(page.get_by_label("Sound")).not_to_be_checked()
    visit.errors.clear()


def test_a_form_pressed_offline_keeps_the_page(visit, ann):
    page = visit("/tables/new/", ann)
    page.context.set_offline(True)
    page.get_by_role("button", name="Create the table").click()
    expect(page.locator("#failure")).to_contain_text("You are offline")
    page.context.set_offline(False)
    page.get_by_role("button", name="Create the table").click()
    expect(page.get_by_role("heading", name="Ann's table")).to_be_visible()
    visit.errors.clear()


def test_the_dialog_never_shows_the_last_persons_buttons(visit, ann, ben, cat):
    page = visit(game_of(ann, ben, cat).get_absolute_url(), ann)
    anns, held = Player(page), []
    anns.press(anns.button("Menu"))
    page.get_by_text("Mute, block or report").click()
    anns.press(anns.button("Ben"))
    expect(anns.button("Block")).to_be_visible()
    anns.press(page.locator("#person").get_by_role("button", name="Close"))

    page.route("**/people/Cat/*", lambda route: held.append(route), times=1)
    anns.press(anns.button("Menu"))
    anns.press(anns.button("Cat"))
    expect(page.locator("#person")).to_be_visible()
    expect(anns.button("Block")).to_have_count(0)
    held[0].continue_()
    anns.press(anns.button("Block"))
    expect(anns.button("Unblock")).to_be_visible()
    assert Block.objects.get().blocked == cat


def test_a_deck_changed_in_another_tab_changes_cards_and_words_together(visit, ann, ben):
    game = game_of(ann, ben)
    play(game, "draw discard")
    page = visit(game.get_absolute_url(), ann)
    Player(page)
    ann.deck = "numbers"
    ann.save()
    with page.expect_navigation():
        page.evaluate("dispatchEvent(new Event('offline'))")  # which makes it reconnect
    expect(page.locator("#room")).to_have_attribute("data-signature", "numbers 0")
    expect(page.locator("#log")).not_to_contain_text(" of ")


def test_play_now_after_going_back_deals_another_game(visit, ann):
    page, games = visit("/", ann), set()
    for _ in range(2):
        page.get_by_role("button", name="Play now").click()
        Player(page)
        games.add(page.url)
        page.go_back()
    assert len(games) == 2


def test_a_line_sent_twice_before_its_answer_is_said_once(visit, ann, ben):
    page = visit(game_of(ann, ben).get_absolute_url(), ann)
    Player(page)
    for said, text in enumerate(("Hello", "Hello"), 1):
        page.get_by_label("Your message").fill(text)
        page.locator("#say").evaluate("form => { form.requestSubmit(); form.requestSubmit(); }")
        expect(page.get_by_label("Your message")).to_be_empty()
        expect(page.locator("#chat li")).to_have_count(said)
    page.get_by_role("button", name="Ouch!").click()
    expect(page.locator("#chat li").last).to_contain_text("Ouch!")
    expect(page.locator("#chat li")).to_have_count(3)
