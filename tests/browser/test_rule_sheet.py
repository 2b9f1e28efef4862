import re

from playwright.sync_api import expect

from tests.browser.layout import accessibility_faults, layout_faults

PHONE = (360, 640)


def test_the_sheet_reads_on_a_phone_and_prints_on_one_page(visit):
    page = visit("/rules/", size=PHONE)
    page.get_by_role("link", name="Print a sheet").click()
    page.wait_for_url("**/rules/sheet/")
    expect(page.get_by_role("row", name="Phase 10")).to_contain_text("Skip")
    assert layout_faults(page, PHONE) + accessibility_faults(page) == []

    page.evaluate("addEventListener('beforeprint', () => { document.body.dataset.printed = '' })")
    page.get_by_role("button", name="Print this sheet").click()
    expect(page.locator("body[data-printed]")).to_be_attached()
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1, paper

    page.emulate_media(media="print")
    expect(page.locator(".masthead")).to_be_hidden()
    expect(page.get_by_role("link", name="brickwilson.net")).to_be_visible()
