import re

from playwright.sync_api import expect

from tests.browser.layout import accessibility_faults, layout_faults
from tests.history.recorded import bots_record, played_out


def test_a_review_opens_from_the_replay_and_leads_back_to_its_moves(ann, ben, visit):
    page = visit(f"/games/{played_out(ann, ben).id}/replay/", ann, size=(360, 640))
    page.get_by_role("link", name="Review").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page.get_by_role("heading", name="Chance to win")).to_be_visible(timeout=60_000)
    expect(page.get_by_text("a bot's estimate")).to_be_visible()
    assert layout_faults(page, (360, 640)) + accessibility_faults(page) == []

    for letter in page.locator(".letters a").all():
        letter.click()  # fails if another covers it
        expect(page.locator(".decision:target .letter")).to_have_text(letter.text_content().strip())
        expect(page.locator(".decision:target")).to_be_in_viewport()
    assert page.locator(".letters a").count() == page.locator(".decision").count() > 0

    page.locator(".plot").click()
    expect(page).to_have_url(re.compile(r"/replay/\?move=\d+$"))
    assert abs(int(page.locator("#move").inner_text()) - len(bots_record().moves) / 2) <= 1

    page.get_by_role("link", name="Review").click()
    reason = page.locator(".decision p").first.inner_text()
    page.get_by_role("link", name="on the table").first.click()
    expect(page.locator("#advice")).to_contain_text(reason)
