"""The clock counts time at the board, and the server stores what it showed."""

from datetime import timedelta

import pytest
from playwright.sync_api import expect

from drivers.board import Board
from games.models import Game
from tests.support.board_games import open_stored

pytestmark = pytest.mark.browser

SET_HIDDEN = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def seconds(page):
    minutes, rest = page.locator("#clock").text_content().split(":")
    return 60 * int(minutes) + int(rest)


def minutes_after(page, waited):
    """Whole minutes only, since the test's own seconds count too."""
    page.clock.fast_forward(waited)
    return seconds(page) // 60


def test_only_time_at_the_board_is_counted_and_stored(page):
    page.clock.install()
    board = open_stored(page, ago=timedelta(hours=8))
    assert minutes_after(page, "02:00") == 2

    page.evaluate(SET_HIDDEN, True)
    assert minutes_after(page, "10:00") == 2
    page.evaluate(SET_HIDDEN, False)

    page.keyboard.press("k")
    expect(page.locator("[data-card]:visible")).to_have_count(0)
    assert minutes_after(page, "10:00") == 2
    page.reload()
    expect(page.locator("[data-card]:visible")).to_have_count(0)
    page.keyboard.press("r")
    expect(page.locator("[data-pile=a]")).to_be_visible()
    assert board.settle().seq == 1
    page.keyboard.press("k")
    page.get_by_role("button", name="Resume").click()
    expect(page.locator("[data-pile=a]")).to_be_visible()
    assert minutes_after(page, "02:00") == 4

    board.open(page.url)
    assert seconds(page) // 60 == 4
    board.play("ie").settle()
    assert Game.objects.get().elapsed_ms // 60_000 == 4

    # Left open overnight.
    assert minutes_after(page, "08:00:00") == 9
    board.play("i-").settle().press("resign")
    page.locator("#give-up [value=resign]").click()
    expect(page.locator("[data-position]")).to_have_attribute("data-status", "given-up")
    assert minutes_after(page, "02:00") == 9
    assert Game.objects.get().elapsed_ms // 1000 == seconds(page)


def test_two_tabs_share_one_clock_and_new_game_stores_it(page):
    page.clock.install()
    open_stored(page, ago=timedelta(hours=8))
    assert minutes_after(page, "02:00") == 2
    other = Board(page.context.new_page()).open(page.url)
    assert minutes_after(other.page, "02:00") == 4
    assert seconds(page) // 60 == 4

    other.press("new")
    with other.page.expect_navigation():
        other.page.get_by_role("button", name="End game and deal").click()
    assert Game.objects.get(status="given-up").elapsed_ms // 60_000 == 4
