import json

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.cast import PASSWORD, game_of, member, resign
from tests.support.results import result_of

PHONE = (360, 640)
SMALL_TARGETS = """() => [...document.querySelectorAll("main :is(a, button, select, input)")]
    .filter(it => it.offsetParent && !it.closest("p:not(.matches)"))
    .filter(it => Math.min(it.offsetWidth, it.offsetHeight) < 40).map(it => it.outerHTML)"""


@pytest.fixture
def season(server, ann, ben, cat, dan):
    wide, demo = member("W" * 20), member("demo-Heron", kind="demo")
    for number in range(26):
        result_of(member(f"newcomer{number}"), [ben, wide, demo][number % 3], won=(number % 4 % 2,))
    for number in range(6):
        result_of(wide, demo, ben, cat, ladder="ffa", won=(number % 4,))
        result_of(ben, cat, wide, dan, ladder="teams", won=(0, 2))
        result_of([ben, wide, demo][number % 3], ann)


@pytest.mark.usefixtures("season")
def test_the_pages_fit_a_phone_and_pass_axe(visit, ann):
    page = visit("/settings/", ann, PHONE)
    for path in (
        "/settings/",
        "/settings/delete/",
        "/leaderboard/",
        "/leaderboard/wins/?q=e",
        f"/players/{'W' * 20}/?mode=9",
    ):
        page.goto(path)
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE[0], path
        assert page.evaluate(SMALL_TARGETS) == [], path
        found = Axe().run(page)
        assert found.violations_count == 0, found.generate_report()


@pytest.mark.usefixtures("season")
def test_a_player_finds_their_place_and_a_rivals_games(visit, ann):
    page = visit("/leaderboard/", ann, PHONE)
    expect(page.locator("#you")).to_be_in_viewport()
    page.locator("#you a").click()
    expect(page.get_by_role("navigation", name="Pages")).to_contain_text("2 of 2")
    expect(page.locator("#you")).to_be_in_viewport()

    page.get_by_label("Player's name").fill(" BEN")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Ben").click()
    expect(page.locator("#head-to-head")).to_contain_text("You 0 \N{EN DASH} 2 Ben")
    page.get_by_label("Mode").select_option("2v2")
    page.get_by_role("button", name="Filter").click()
    expect(page.locator(".past-games li")).to_have_count(6)


def test_a_player_exports_their_data_and_deletes_their_account(visit):
    user = member("Ann", password=PASSWORD)
    resign(game_of(user, "easy"), 0)
    page = visit("/settings/", user, PHONE)
    with page.expect_download() as download:
        page.get_by_role("link", name="Export").click()
    assert len(json.loads(download.value.path().read_text())["games"]) == 1
    page.get_by_role("link", name="Delete").click()
    page.get_by_label("Your password").fill(PASSWORD)
    page.get_by_role("button", name="Delete my account").click()
    expect(page.get_by_text("Your account is deleted")).to_be_visible()
    expect(page.get_by_role("link", name="Log in")).to_be_visible()
