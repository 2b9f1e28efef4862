"""Zoom, large text, fingers, and what a browser may or may not be able to do."""

import pytest
from playwright.sync_api import expect

from accounts.models import User
from games.lobby.tables import seating
from tests.browser.hands import Player
from tests.support.cast import game_of

OUT_OF_REACH = """() => [...document.querySelectorAll(
    ".who, .bank, .pile, .turn, #hand > *, .controls > *")]
  .filter((part) => {
    part.scrollIntoView({ block: "center", inline: "center" });
    const { x, y, width, height } = part.getBoundingClientRect();
    return !part.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  }).map((part) => part.id || part.className)"""
# Headless Chromium has nowhere to show a notification, or the question about one.
NOTIFICATIONS = """
  window.asked = 0, window.shown = [];
  window.Notification = { permission: "default", requestPermission: async () => {
    asked++, Notification.permission = "granted" } };
  navigator.serviceWorker.register = async () => ({
    showNotification: (_, how) => shown.push(how) });
  Object.defineProperty(document, "hidden", { value: true });
"""


@pytest.mark.parametrize("bots", [1, 3])
def test_zoomed_in_the_whole_table_can_be_scrolled_to(visit, ann, bots):
    page = Player(visit(game_of(ann, *["easy"] * bots).get_absolute_url(), ann)).page
    page.get_by_role("button", name="Sort").click()  # puts away the newcomer's note
    for width, height, text in ((455, 216, 16), (320, 256, 16), (683, 324, 16), (412, 640, 24)):
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate(f"document.documentElement.style.fontSize = '{text}px'")
        assert page.evaluate(OUT_OF_REACH) == [], (width, height)


def test_a_draw_with_bots_is_confirmed(visit, ann):
    game = game_of(ann, "easy")
    anns = Player(visit(game.get_absolute_url(), ann))
    for name in ("Menu", "End in a draw", "Cancel", "Back to the table"):
        anns.press(anns.button(name))
    anns.draw()
    for name in ("Menu", "End in a draw", "Yes, end the game"):
        anns.press(anns.button(name))
    expect(anns.page.locator("#stage h2")).to_have_text("A draw")


def test_so_is_barring_somebody_from_a_table(visit, ann, ben):
    table = seating.open_table(ann, mode="2v2")
    bens = visit(table.get_absolute_url(), ben)
    bens.get_by_role("button", name="Sit here").first.click()
    anns = visit(table.get_absolute_url(), ann)
    anns.get_by_role("button", name="Remove Ben").click()
    expect(anns.get_by_role("dialog")).to_contain_text("not be able to sit at this table again")
    assert not table.removed.exists()
    anns.get_by_role("button", name="Yes, remove them").click()
    expect(bens.get_by_text("The host has removed you")).to_be_visible()


def test_a_double_tap_counts_once_though_ios_calls_it_two_clicks(visit, ann, ben):
    page = Player(visit(game_of(ann, ben).get_absolute_url(), ann)).page
    sent = page.evaluate("""() => {
      const sent = [], deck = document.getElementById("deck");
      WebSocket.prototype.send = (message) => sent.push(JSON.parse(message).move);
      const tap = () => [["pointerdown", "touch"], ["click", "mouse"]].map(([type, pointerType]) =>
        new PointerEvent(type, { pointerType, bubbles: true, detail: 1 }));
      for (const event of [...tap(), ...tap()]) deck.dispatchEvent(event);
      return sent;
    }""")
    assert sent == ["draw deck"]


def test_a_second_device_is_asked_and_each_notification_alerts(visit, ann, ben):
    User.objects.update(notifications=True)
    page = visit("/", ann)
    page.add_init_script(NOTIFICATIONS)
    game = game_of(ben, ann)
    page.goto(game.get_absolute_url())
    Player(page).select(Player(page).hand[0])
    assert page.evaluate("asked") == 1
    bens = Player(visit(game.get_absolute_url(), ben))
    bens.draw()
    bens.discard(bens.hand[0])
    expect(page.locator("#prompt .yours")).to_be_visible()
    assert page.evaluate("shown.map(how => how.renotify)") == [True]


def test_notifications_are_not_offered_over_plain_http(visit, ann):
    User.objects.update(notifications=True)
    page = visit("/preferences/", ann)
    expect(page.get_by_label("Notify me")).to_be_visible()
    page.add_init_script("Object.defineProperty(window, 'isSecureContext', { value: false })")
    page.reload()
    expect(page.get_by_text("this address does not use HTTPS")).to_be_visible()
    expect(page.get_by_label("Notify me")).to_be_hidden()
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Your preferences are saved.")).to_be_visible()
    assert User.objects.get(pk=ann.pk).notifications
