"""Doing at the table what a player would."""

from playwright.sync_api import expect

from tests.support.cast import PASSWORD

SIZES = [(360, 640), (640, 360), (768, 1024), (1440, 900)]


def sign_up(page, name):
    page.get_by_role("link", name="Sign up").first.click()
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign up").click()
    expect(page.locator(".menu summary")).to_have_text(name)


class Player:
    """Points with the mouse. Each action waits until the server has answered it."""

    def __init__(self, page):
        self.page = page
        self.connected()

    def connected(self):
        self.page.wait_for_selector("#room[data-connected]")

    def reload(self):
        self.page.reload()
        self.connected()

    def press(self, target):
        target.click()

    def commit(self, target):
        target.wait_for()
        version = self.page.locator("#version")
        before = version.get_attribute("value")
        self.press(target)
        expect(version).not_to_have_attribute("value", before)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def on_stage(self, name):
        return self.page.locator("#stage").get_by_role("button", name=name).first

    def select(self, cards):
        for card in cards.split():
            free = self.page.locator(f'#hand [data-card="{card}"][aria-pressed="false"]')
            self.press(free.first)

    def draw(self, pile="deck"):
        self.commit(self.page.locator(f"#{pile}.lit"))

    def drop(self, cards, kind):
        self.select(cards)
        self.press(self.button("Drop"))
        self.commit(self.on_stage(f"Drop {kind}"))

    def take(self, move):
        self.commit(self.page.locator(f'#stage [data-move="take {move}"]').first)

    def fortify(self, cards):
        self.select(cards)
        self.commit(self.button("Fortify"))

    def discard(self, card):
        self.select(card)
        self.commit(self.button("Discard"))

    def end_turn(self):
        self.commit(self.button("End turn"))

    @property
    def hand(self):
        return self.page.locator("#hand > *").evaluate_all("all => all.map(c => c.dataset.card)")


class Tapper(Player):
    def press(self, target):
        self.page.wait_for_timeout(360)  # quicker than this on one spot is a double tap
        target.tap()


class Typist(Player):
    """Reaches everything with Tab, and presses it with Enter."""

    def press(self, target):
        expect(target).to_be_visible()
        for _ in range(60):
            if target.evaluate("element => element === document.activeElement"):
                return self.page.keyboard.press("Enter")
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {target}")
