"""With a service worker, the game opens and goes on with no connection."""

import pytest
from playwright.sync_api import expect

from drivers.board import Board
from drivers.table import PASSWORD
from drivers.vectors import winning_moves
from games.models import Game, Status
from games.offline import stock
from tests.support.board_games import logged, open_stored
from tests.support.devices import log_in, log_out, until_sent

WIN = winning_moves()
CACHED = "async () => (await caches.keys()).join()"


@pytest.fixture
def page(new_page):
    return new_page(service_workers="allow", reduced_motion="reduce")


def until_stocked(page):
    page.wait_for_function("() => navigator.serviceWorker.controller && localStorage.shelf")


def launch(page, path):
    """Open a path that the offline page leads on from."""
    page.goto(path, wait_until="commit")
    page.wait_for_url("**/games/*/?ticket=*")
    return Board(page)


def test_a_journey_with_no_signal(page):
    board = open_stored(page, WIN[:-4])
    first = board.state("game")
    until_stocked(page)
    board.play(WIN[-4:-3]).settle()
    page.context.set_offline(True)

    shown = board.play(WIN[-3:-2]).shown_piles
    page.reload()
    assert board.shown_piles == shown
    assert launch(page, "/").shown_piles == shown
    board.press("hint").expect_notice("need a connection")
    board.play(WIN[-2:])
    expect(page.get_by_role("heading", name="You won!")).to_be_visible()

    with page.expect_navigation():
        page.get_by_role("button", name="Deal the next game").click()
    second = board.play("r").state("game")
    board.press("new")
    with page.expect_navigation():
        page.get_by_role("button", name="Give up and deal").click()
    assert board.state("game") not in (first, second)
    daily = launch(page, "/daily/").play("r").state("game")
    assert launch(page, "/").state("game") == daily

    page.goto("/games/")
    expect(page.get_by_role("heading", name="You’re offline")).to_be_visible()
    expect(page.get_by_role("link", name="Today’s daily")).to_have_css("text-decoration-line", "none")
    page.context.set_offline(False)
    expect(page.locator(".game-row")).to_have_count(3)
    games = {str(game.id): (game.status, bool(game.daily_date)) for game in Game.objects.all()}
    assert games == {
        first: (Status.WON, False),
        second: (Status.GIVEN_UP, False),
        daily: (Status.PLAYING, True),
    }


def test_only_a_request_tells_whether_the_site_is_there(page):
    """A computer with no network says that it is offline, though the site may run on it."""
    page.add_init_script("Object.defineProperty(navigator, 'onLine', {value: false})")
    board = Board(page).open().press("hint")
    expect(page.locator("#coach [data-hint]")).to_be_visible()
    board.play("g+").settle()
    page.context.set_offline(True)
    board.press("hint")
    expect(page.locator("#coach")).to_have_text("Hints need a connection.")


def test_a_new_release_replaces_the_cache_and_loses_no_move(page, monkeypatch):
    board = Board(page).open().play(WIN[:1]).settle()
    until_stocked(page)
    old = page.evaluate(CACHED)
    page.route("**/commands/", lambda route: route.abort())
    shown = board.play(WIN[1:3]).shown_piles

    monkeypatch.setattr(stock, "release", lambda: "the next")
    page.reload()
    page.wait_for_function("(old) => !localStorage.shelf.includes(old)", arg=old)
    page.evaluate("navigator.locks.request('stock', () => {})")
    assert old not in page.evaluate(CACHED)
    page.context.set_offline(True)
    assert launch(page, "/").shown_piles == shown
    page.unroute("**/commands/")
    page.context.set_offline(False)
    until_sent(page)
    assert logged() == WIN[:3]


def delete_account(page):
    page.goto("/data/delete/")
    page.fill("[name=password]", PASSWORD)
    with page.expect_navigation():
        page.locator("main button.danger").click()


@pytest.mark.parametrize("leave", [log_out, delete_account])
def test_the_device_keeps_nothing_of_an_account_that_has_left(page, user, leave):
    log_in(page, then="/deal/1/")
    game = Board(page).play(WIN[:1]).settle().state("game")
    until_stocked(page)
    cache = page.evaluate(CACHED)
    leave(page)
    page.evaluate("async (name) => { while (await caches.has(name)); }", cache)
    kept = page.evaluate("JSON.stringify(localStorage)")
    assert [trace for trace in (game, user.player_id.hex, cache) if trace in kept] == []
    assert "forget" not in page.evaluate("document.cookie")
