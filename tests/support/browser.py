import os

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from drivers.chromium import find_chromium, launch

DESKTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}
PATIENCE_MS = 30_000

expect.set_options(timeout=PATIENCE_MS)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent.name == "browser":
            item.add_marker("browser")


@pytest.fixture(scope="session")
def browser():
    without_browser = pytest.fail if os.environ.get("CI") else pytest.skip
    with sync_playwright() as playwright:
        path = find_chromium(playwright, prefer_shell=True)
        if path is None:
            without_browser("No Chromium: install it, or set CRESCENT_CHROMIUM to its path.")
        try:
            chromium = launch(playwright, path)
        except Error as error:
            without_browser(f"Chromium at {path} does not start: {error.message.splitlines()[0]}")
        yield chromium
        chromium.close()


@pytest.fixture
def new_page(browser, live_server, transactional_db):
    """Open a page in a fresh browser profile. A script error, a CSP breach or another host fails the test."""
    contexts, faults = [], []

    def watch_request(request):
        if not request.url.startswith((live_server.url, "data:", "blob:")):
            faults.append(f"Request to another host: {request.url}")

    def watch_console(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_page(**options):
        # A service worker would fill its cache in every test. Those of games/offline ask for one.
        options = DESKTOP | {"service_workers": "block"} | options
        context = browser.new_context(base_url=live_server.url, **options)
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda error: faults.append(error.error.stack))
        context.on("request", watch_request)
        context.on("console", watch_console)
        contexts.append(context)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def phone(new_page):
    return new_page(**PHONE)
