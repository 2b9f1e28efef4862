import re

from playwright.sync_api import expect

from tests.browser.layout import accessibility_faults
from tests.history.recorded import bots_record, played_out


def hand(page):
    return page.locator("#hand > *").evaluate_all("all => all.map(card => card.dataset.card)")


def test_a_replay_is_stepped_scrubbed_played_and_linked_to(ann, ben, visit):
    game = played_out(ann, ben)
    states = [state for state, _ in bots_record().steps()]
    page = visit(f"/games/{game.id}/replay/", size=(360, 640))

    def shows(move, seat=0):
        expect(page.locator("#move")).to_have_text(str(move))
        assert hand(page) == [str(card) for card in states[move].hands[seat]]
        expect(page.locator("#deck")).to_contain_text(f"Deck {len(states[move].deck)}")

    next_turn = next(move for move, state in enumerate(states) if state.turns == 1)
    keys = [("ArrowLeft", 0), ("ArrowRight", 1), ("ArrowDown", next_turn), ("ArrowUp", 0)]
    for key, move in [*keys, ("End", len(states) - 1)]:
        page.keyboard.press(key)
        shows(move)
    expect(page.locator("#prompt")).to_contain_text("wins")
    page.get_by_role("slider").fill("20")
    page.get_by_role("slider").press("ArrowRight")
    shows(21)
    expect(page.locator(".open-hand .card")).to_have_count(len(states[21].hands[1]))
    expect(page).to_have_url(re.compile(r"\?move=21$"))

    page.get_by_role("button", name="All hands").click()
    page.get_by_role("link", name="Ben's view").click()
    expect(page.locator(".open-hand")).to_have_count(0)
    page.wait_for_load_state()
    shows(21, seat=1)
    page.get_by_role("button", name="Play", exact=True).click()
    page.wait_for_function("() => document.getElementById('scrubber').value >= 23")
    page.get_by_role("button", name="Pause").click()
    page.get_by_role("button", name="To the deal").click()
    shows(0, seat=1)
    assert accessibility_faults(page) == []


def test_a_record_is_checked_downloaded_and_uploaded_again(ann, ben, visit, tmp_path):
    page = visit(f"/games/{played_out(ann, ben).id}/replay/")
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("button", name="Check this shuffle").click()
    page.get_by_label("Paste it").fill(f" {page.locator('#fingerprint').inner_text().upper()} ")
    expect(page.locator("#comparison")).to_contain_text("the same hash")
    page.get_by_label("Paste it").fill("0" * 64)
    expect(page.locator("#comparison")).to_contain_text("a different hash")
    page.keyboard.press("Escape")

    page.get_by_role("button", name="Menu").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the record").click()
    page.get_by_role("link", name="Open a record from a file").click()
    page.wait_for_url(re.compile(r":\d+/replay/$"))
    (huge := tmp_path / "huge.json").write_bytes(b" " * 1_000_001)
    page.get_by_label("The record's file").set_input_files(huge)
    expect(page.get_by_role("main").get_by_role("alert")).to_contain_text("larger than 1 MB")
    page.get_by_label("The record's file").set_input_files(download.value.path())
    page.get_by_role("button", name="Replay it").click()
    expect(page.locator(".count")).to_have_text(f"0 / {len(bots_record().moves)}")
    expect(page.locator("#who-1")).to_contain_text("Ben")
