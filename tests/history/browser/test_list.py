import re

import pytest
from playwright.sync_api import expect

from drivers.stored_games import NOON, store_game
from drivers.vectors import winning_moves
from games.models import Game, Status
from tests.support.axe import violations
from tests.support.replay_driver import log_in


@pytest.fixture
def history(member, user, live_server):
    store_game(user.player_id, winning_moves())
    store_game(user.player_id, "r resign", deal=2, rules="classic")
    store_game(user.player_id, "r", deal=999_999_999, daily_date=NOON.date(), elapsed_ms=40_000_000)

    def open_on(page):
        log_in(page, member, live_server).goto("/games/")
        return page.locator("[data-game-row]")

    return open_on


def test_filters_apply_at_once_and_survive_a_reload(page, history):
    rows = history(page)
    assert violations(page) == []
    page.get_by_role("radio", name="Lost").check()
    expect(rows).to_have_text([re.compile("Deal 2")])
    expect(page.locator("#history-status")).to_have_text("1 game")
    page.get_by_text("Filter and sort").click()
    page.get_by_label("Rules").select_option("standard")
    expect(page.get_by_role("heading", name="No games match")).to_be_visible()
    expect(page).to_have_url(re.compile(r"/games/\?outcome=given-up&rules=standard$"))
    page.reload()
    expect(page.get_by_role("link", name="Remove the filter Standard")).to_be_visible()
    assert violations(page) == []
    page.get_by_text("Filter and sort").click()
    expect(page.get_by_label("Rules")).to_have_value("standard")
    page.get_by_label("Deal", exact=True).fill("ten")
    expect(page.get_by_role("alert")).to_contain_text("is not a deal number")
    assert violations(page) == []


def test_on_a_phone_a_year_is_typed_in_peace_and_every_sort_fits(phone, history):
    rows, asked = history(phone), []
    phone.on("request", lambda request: asked.append(request.url))
    phone.get_by_text("Filter and sort").tap()
    phone.clock.install()
    for year in ("0002", "0020", "0202", "2999"):
        phone.get_by_label("From", exact=True).fill(f"{year}-01-01")
        phone.clock.run_for(1000)
    expect(rows).to_have_count(0)
    assert [url.partition("?")[2] for url in asked if "from=" in url] == ["from=2999-01-01"]

    sort = phone.get_by_label("Sort by")
    room = sort.bounding_box()["width"]
    assert sort.evaluate("select => (select.style.width = 'max-content', select.offsetWidth)") <= room


def test_a_click_anywhere_on_a_row_opens_its_replay(page, history):
    history(page).filter(has_text="Clean win").locator(".game-moves").click()
    expect(page).to_have_url(re.compile(f"/games/{Game.objects.get(status=Status.WON).id}/replay/$"))


def test_a_newcomers_list_is_accessible(phone):
    phone.goto("/games/")
    expect(phone.get_by_role("link", name="Play a game")).to_be_in_viewport()
    assert violations(phone) == []


def test_giving_up_on_a_phone(phone, history):
    rows = history(phone)
    assert phone.evaluate("document.documentElement.scrollWidth") == 390
    expect(rows.first).to_be_in_viewport(ratio=0.99)
    assert violations(phone) == []
    phone.get_by_role("link", name="End game").tap()
    expect(phone.get_by_role("link", name="Keep it")).to_be_focused()
    assert violations(phone) == []
    phone.get_by_role("link", name="Keep it").tap()
    expect(phone.get_by_role("dialog")).to_be_hidden()
    assert Game.objects.filter(status=Status.PLAYING).exists()
    phone.get_by_role("link", name="End game").tap()
    phone.get_by_role("button", name="End game").tap()
    expect(rows.filter(has_text="Lost")).to_have_count(2)


def test_filters_work_without_javascript(new_page, history):
    page = new_page(java_script_enabled=False)
    rows = history(page)
    page.get_by_role("radio", name="Won").check()
    page.get_by_role("button", name="Show games").click()
    expect(rows).to_have_text([re.compile("Clean win")])
