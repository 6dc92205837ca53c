import re
from datetime import date
from uuid import uuid4

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from drivers.board import Board
from games.catalogue import daily_deal
from games.models import Game
from games.rules import deal
from tests.support.axe import violations
from tests.support.histories import LOSS, daily_win, set_clock, store_game
from tests.support.replay_driver import log_in


@pytest.fixture
def today(monkeypatch):
    """The real date, which the browser shares, held still."""
    set_clock(monkeypatch, timezone.now())
    return timezone.localdate()


@pytest.fixture
def open_result(member, user, live_server, transactional_db):
    day = date(2025, 3, 3)
    store_game(user.player_id, LOSS, daily=day)

    def open_on(page):
        log_in(page, member, live_server).goto(f"/daily/{day}/result/")
        return page

    return open_on


def test_winning_the_daily_leads_to_a_result_to_copy(new_page, member, user, live_server, today):
    *moves, last = daily_win(today)
    store_game(user.player_id, moves, daily=today, gaps=0)
    store_game(uuid4(), LOSS, daily=today)
    page = new_page(timezone_id="UTC", permissions=["clipboard-read", "clipboard-write"])
    Board(log_in(page, member, live_server)).open("/daily/").play([last])
    with page.expect_navigation():
        page.get_by_role("link", name="Daily result").click()

    expect(page.get_by_text("You got further than 100% of the others")).to_be_visible()
    page.get_by_role("button", name="Copy result").click()
    expect(page.get_by_text("Copied.")).to_be_visible()
    lines = page.evaluate("navigator.clipboard.readText()").splitlines()
    assert lines[1].endswith("🌕 104")
    assert lines[-1] == f"{live_server.url}/daily/{today}/"
    assert violations(page) == []

    page.get_by_role("link", name="Calendar").click()
    expect(page.locator("[aria-current=date]")).to_have_accessible_name(re.compile("Won on the day"))
    expect(page.locator(".daily-streaks dd")).to_have_text(["1", "1", "1"])
    assert violations(page) == []


def test_without_a_clipboard_the_result_is_selected(phone, open_result):
    phone.add_init_script("delete Navigator.prototype.clipboard")
    open_result(phone).get_by_role("button", name="Copy result").tap()
    expect(phone.get_by_text("The text is selected")).to_be_visible()
    assert phone.evaluate("getSelection().toString()").startswith("Crescent daily, 3 Mar 2025")
    assert violations(phone) == []


def test_a_device_that_can_share_is_handed_the_result(phone, open_result):
    phone.add_init_script("navigator.share = async ({ text }) => { window.shared = text; }")
    open_result(phone).get_by_role("button", name="Share").tap()
    assert "8 of 104 cards home" in phone.evaluate("window.shared")


def test_trying_again_from_the_board_is_still_the_daily(page, open_result):
    board = Board(open_result(page)).open("/daily/2025-03-03/")
    page.get_by_role("link", name="Play this deal again").click()
    expect(page.locator("[data-status=playing]")).to_be_attached()
    page.wait_for_load_state()
    board.play("r").settle()
    assert list(Game.objects.values_list("daily_date", flat=True)) == [date(2025, 3, 3)] * 2


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Pacific/Pago_Pago"])
def test_a_first_visit_gets_the_deal_of_the_devices_date(new_page, today, zone):
    """They are 25 hours apart, so at any moment one of them has another date than the server."""
    with timezone.override(zone):
        position = str(deal(daily_deal(timezone.localdate())))
    page = new_page(timezone_id=zone)
    page.goto("/daily/", wait_until="commit")
    expect(page.locator("[data-position]")).to_have_attribute("data-position", position)


def test_a_past_day_is_played_from_the_calendar(phone):
    phone.goto("/daily/calendar/?month=2025-02")
    assert phone.evaluate("document.documentElement.scrollWidth") == 390
    assert violations(phone) == []
    phone.get_by_role("link", name="January 2025").tap()
    phone.get_by_role("link", name=re.compile("^20 January")).tap()
    position = str(deal(daily_deal(date(2025, 1, 20))))
    expect(phone.locator("[data-position]")).to_have_attribute("data-position", position)
    for url in ("/daily/2025-01-20/result/", "/daily/2999-01-01/"):
        phone.goto(url)
        assert violations(phone) == []
