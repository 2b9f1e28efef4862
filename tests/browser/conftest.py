import asyncio
import os
import shutil
from unittest import mock

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.cast import session_of

# The headless shell comes first: it opens a window in a fraction of the time.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]
expect.set_options(timeout=15_000)


def _database_allowed_in_this_loop():
    """Playwright leaves a loop running in the tests' thread. Every other loop is still refused."""
    playwrights = asyncio.get_running_loop()

    def any_other_loop():
        if (loop := asyncio.get_running_loop()) is playwrights:
            raise RuntimeError("no running event loop")
        return loop

    return mock.patch("django.utils.asyncio.get_running_loop", any_other_loop)


@pytest.fixture(scope="package")
def chromium():
    """Closed after this folder, since Django's test client cannot run in Playwright's loop."""
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
    if not path:
        pytest.skip("No Chromium: `apt install chromium`, or set CHROMIUM to a Chrome's path.")
    with sync_playwright() as playwright, _database_allowed_in_this_loop():
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture
def visit(chromium, server):
    """Opens a path in a new browser. Any console, script or CSP error fails the test.

    Pages are still unless a test asks for motion, which is slow to draw without a GPU.
    """
    contexts, errors = [], []

    def open_page(path, user=None, size=(1440, 900), **options):
        viewport = {"width": size[0], "height": size[1]}
        options.setdefault("reduced_motion", "reduce")
        context = chromium.new_context(base_url=server.url, viewport=viewport, **options)
        context.set_default_timeout(20_000)
        contexts.append(context)
        if user:
            cookie = {"name": "sessionid", "value": session_of(user), "url": server.url}
            context.add_cookies([cookie])
        context.on("weberror", lambda error: errors.append(str(error.error)))
        context.on("console", lambda line: line.type == "error" and errors.append(line.text))
        page = context.new_page()
        page.goto(path)
        return page

    open_page.errors = errors
    yield open_page
    seen = list(errors)
    for context in contexts:
        context.close()
    assert seen == []
