"""The guide, account and error pages: accessible, and within the screen."""

import pytest
from playwright.sync_api import expect

from drivers.board import Board
from games.guide.lessons import load_lessons
from tests.support.axe import violations
from tests.support.browser import PHONE

GUIDE = ["/rules/", "/strategy/", "/odds/", "/about/", "/faq/"]
GUEST_PAGES = [
    "/preferences/",
    "/accounts/login/",
    "/accounts/signup/",
    "/accounts/inactive/",
    "/accounts/password/reset/",
    "/accounts/password/reset/done/",
    "/accounts/password/reset/key/1-old/",
    "/accounts/confirm-email/old/",
    "/no/such/page/",
    "/games/new/",
]
MEMBER_PAGES = ["/accounts/", "/accounts/email/", "/accounts/password/change/", "/accounts/logout/"]
NARROWEST = {"width": 320, "height": 568}


def faults(page):
    """With every fold open, so that what it hides is judged too."""
    page.evaluate("document.querySelectorAll('details').forEach((fold) => { fold.open = true; })")
    too_wide = page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]
    return violations(page) + ["scrolls sideways"] * too_wide


def faults_by_page(page, addresses):
    found = {}
    for address in addresses:
        page.goto(address)
        found[address] = faults(page)
    return {address: each for address, each in found.items() if each}


@pytest.fixture
def small_phone(new_page):
    return new_page(**PHONE | {"viewport": NARROWEST})


@pytest.mark.parametrize("screen", ["page", "small_phone"])
def test_the_guide(request, browser, transactional_db, screen):
    assert faults_by_page(request.getfixturevalue(screen), GUIDE) == {}


def test_a_guests_pages(small_phone):
    assert faults_by_page(small_phone, GUEST_PAGES) == {}


def test_a_form_with_errors_and_then_the_pages_of_a_member_with_a_long_name(small_phone, settings):
    settings.MAIL_CONFIGURED = True
    page = small_phone
    page.goto("/accounts/signup/")
    page.get_by_label("Username").fill("قمر" * 50)
    page.get_by_label("Email").fill(f"{'luna' * 15}@example.org")
    for password in ("moon", "waxing-gibbous-7"):
        assert faults(page) == []
        for field in page.locator("[type=password]").all():
            field.fill(password)
        with page.expect_navigation():
            page.get_by_role("button", name="Sign up").tap()
    assert faults_by_page(page, [*MEMBER_PAGES, "/accounts/password/reset/"]) == {}


def test_a_reader_tries_a_position_and_wins_it(page):
    lesson = load_lessons()[0]
    page.goto("/strategy/")
    section = page.locator(f"#{lesson.key}")
    expect(section.get_by_role("list")).to_be_hidden()
    section.get_by_text("Show the answer").click()
    expect(section.get_by_role("listitem").first).to_have_text(lesson.solution_in_words[0])
    with page.expect_navigation():
        section.get_by_role("link", name="Try this position").click()
    board = Board(page).open(page.url)
    board.play(lesson.solution)
    board.settle()
    assert board.status == "won"


def test_chromium_accepts_the_manifest(page):
    page.goto("/rules/")
    found = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert found["errors"] == []
    assert found["manifest"]["display"] == "kStandalone"
    assert len(found["manifest"]["icons"]) == 3
