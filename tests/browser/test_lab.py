import re

from playwright.sync_api import expect

from games.engine.house_rules import PRESETS, RULES
from games.models import Game
from tests.browser.hands import SIZES
from tests.browser.test_layout import inspect

ENDS = [SIZES[0], (1280, 800)]


def test_a_lab_run_leads_to_a_table_with_its_rules(visit, ann):
    (rule,) = PRESETS["even-start"].rules
    page = visit("/lab/", ann, size=SIZES[0])
    preset = page.get_by_role("button", name="Even start")
    preset.press("Enter")
    expect(preset).to_have_attribute("aria-pressed", "true")
    expect(page.get_by_label(RULES[rule].title)).to_be_checked()
    for choice in ("Easy", "100"):
        page.get_by_text(choice, exact=True).click()
    faults = inspect(page, "lab", ENDS)

    page.get_by_role("button", name="Run the games").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page.get_by_text("Whoever went first won")).to_be_visible(timeout=90_000)
    expect(page.get_by_role("button", name="Go on to 1,000 games")).to_be_visible()
    seats = page.get_by_role("table", name="Wins by seat")
    expect(seats.locator("circle")).to_have_count(4)
    faults += inspect(page, "lab-run", ENDS)
    shared = visit(page.get_by_label("A link to these results").input_value())
    expect(shared.get_by_role("table", name="Wins by seat")).to_have_text(seats.text_content())

    page.get_by_role("button", name="Open a table").click()
    expect(page.get_by_text(RULES[rule].explanation)).to_be_visible()
    page.get_by_role("button", name=re.compile("Add.* bot")).click()
    page.get_by_role("button", name="Start").click()
    expect(page).to_have_url(re.compile("/games/"))
    assert Game.objects.get().state.setup.house_rules == (rule,)
    expect(page.locator("#offer")).to_have_text(RULES[rule].explanation)
    assert not faults, "\n".join(faults)
