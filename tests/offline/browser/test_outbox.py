"""The tabs of a browser share one outbox, and any page sends what waits in it."""

import json
import time

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone
from playwright.sync_api import expect

from drivers.board import COMMANDS, Board
from drivers.vectors import winning_moves
from games.daily.outcomes import daily_game
from games.models import Game
from games.play.commands import give_up
from tests.support.board_games import logged, open_stored
from tests.support.devices import (
    WITHOUT_LOCKS,
    log_in,
    log_out,
    sign_up,
    stored_keys,
    until_sent,
)

WIN = winning_moves()


def cut(context):
    """Pages still load, but no command arrives."""
    context.route(COMMANDS, lambda route: route.abort())


def close_unheard(page):
    """Closing a tab lets through a request that a route still holds. Leaving the page cancels it."""
    page.goto("about:blank")
    page.close()


def leave_unsent(context, moves, url="/deal/1/"):
    cut(context)
    board = Board(context.new_page()).open(url).play(moves)
    expect(board.page.locator("#connection")).to_contain_text(f"{len(moves)} moves to save")
    address = board.page.url
    close_unheard(board.page)
    context.unroute(COMMANDS)
    return address


def test_tabs_play_one_line_and_a_closed_tab_loses_nothing(page):
    context = page.context
    context.add_init_script(WITHOUT_LOCKS)
    first = open_stored(page, WIN[:1])
    cut(context)
    first.play(WIN[1:4])
    expect(page.locator("#connection")).to_contain_text("3 moves to save")
    second = Board(context.new_page()).open(page.url).play(WIN[4:12])
    expect(page.locator("#move-count")).to_have_text("12")
    assert first.shown_piles == second.shown_piles
    close_unheard(second.page)

    context.unroute(COMMANDS)
    page.keyboard.press("y")
    page.reload()
    until_sent(page)
    assert logged() == WIN[:12]
    assert first.settle().seq == 12
    expect(page.locator("#refused")).to_have_count(0)


def test_the_home_page_returns_to_a_game_that_the_server_never_saw(page):
    address = leave_unsent(page.context, WIN[:4])
    page.goto("/", wait_until="commit")
    page.wait_for_url(f"{address.split('?')[0]}*")
    expect(page.locator("[data-position]")).to_have_attribute("data-seq", "4")
    assert logged() == WIN[:4]


def test_a_page_with_no_board_sends_moves_left_by_release_1(page):
    game = open_stored(page, WIN[:1]).state("game")
    backlog = ["undo", "redo"]
    page.evaluate(
        "([key, kept]) => localStorage.setItem(key, kept)",
        [
            f"unsent:{game}",
            json.dumps({"seq": 1, "commands": backlog, "reloaded": False, "at": time.time() * 1000}),
        ],
    )
    page.goto("/rules/")
    until_sent(page)
    assert logged() == [WIN[0], *backlog]


def test_a_conflict_with_another_device_is_reported_and_can_be_kept_as_practice(page, new_page):
    address = open_stored(page, WIN[:1]).page.url
    page.goto("/rules/")
    other = Board(new_page(storage_state={"cookies": page.context.cookies()})).open(address)
    page.goto("about:blank")
    leave_unsent(page.context, WIN[1:4], address)
    other.play("r").settle()
    assert logged() == [WIN[0], "r"]

    page.goto("/rules/")
    expect(page.locator("#refused")).to_contain_text("also played elsewhere")
    page.goto(address)
    with page.expect_navigation():
        page.get_by_role("button", name="Keep them as practice").click()
    practice = Game.objects.get(is_practice=True)
    assert [str(move) for move in practice.line.moves()] == WIN[:4]
    assert Board(page).position == practice.position
    assert logged() == [WIN[0], "r"]
    assert stored_keys(page, "refused:") == []


def test_a_win_on_a_game_ended_elsewhere_is_kept_as_practice_unasked(page):
    board = open_stored(page, WIN[:-2])
    game = Game.objects.get()
    give_up(game.player_id, game.id)
    with board.unanswered():
        board.play(WIN[-2:])
    expect(page.locator("#refused")).to_contain_text(
        "This game had already ended elsewhere. Your moves on this device are kept as a practice game."
    )
    assert not page.locator("#notice").text_content()
    assert {(each.is_practice, each.status) for each in Game.objects.all()} == {
        (False, "given-up"),
        (True, "won"),
    }
    expect(page.locator("#ending")).to_be_hidden()
    page.get_by_role("button", name="OK").click()
    expect(page.locator("#ending")).to_be_visible()


def test_a_guests_waiting_moves_follow_it_into_its_account(page):
    leave_unsent(page.context, WIN[:3])
    cut(page.context)
    sign_up(page, "newcomer", then="/rules/")
    page.context.unroute(COMMANDS)
    until_sent(page)
    assert logged() == WIN[:3]
    assert Game.objects.get().player.user.username == "newcomer"


@pytest.mark.parametrize("then", ["/daily/", "/healthz"], ids=["told by the other tab", "finds out itself"])
def test_a_daily_left_open_through_a_login_is_the_accounts_daily(new_page, user, then):
    page = new_page(service_workers="allow")
    left_open = Board(page).open("/daily/")
    if then == "/daily/":
        log_in(page.context.new_page(), then)
    else:
        page.wait_for_function("() => localStorage.manifest")
        log_in(page.context.new_page(), then)
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    accounts = daily_game(user.player_id, timezone.localdate())
    expect(page.locator("[data-position]")).to_have_attribute("data-game", str(accounts.id))
    page.wait_for_load_state()
    left_open.play("r").settle()
    assert Game.objects.get().player == user.player


def test_an_accounts_waiting_moves_go_to_nobody_else(page, user):
    log_in(page, then="/rules/")
    page.goto("about:blank")
    address = leave_unsent(page.context, WIN[:3])
    Session.objects.all().delete()

    guest = Board(page).open(address)
    expect(page.locator("#locked-out")).to_be_visible()
    assert guest.settle().seq == 0
    sign_up(page, "stranger", then="/deal/2/")
    Board(page).play("r").settle()
    assert logged() == ["r"]

    Session.objects.all().delete()
    log_in(page, then="/rules/")
    until_sent(page)
    assert Game.objects.get(player=user.player).seq == 3


def test_a_logout_asks_before_it_erases_moves_and_then_clears_every_tab(page, user):
    log_in(page, then="/deal/1/")
    board = Board(page).play(WIN[:1]).settle()
    game = board.state("game")
    cut(page.context)
    board.play(WIN[1:3])
    expect(page.locator("#connection")).to_contain_text("2 moves to save")
    other = page.context.new_page()
    other.goto("/accounts/logout/")
    other.locator("main").get_by_role("button", name="Log out").click()
    expect(other.get_by_role("alert")).to_contain_text("2 moves on this device aren’t saved")
    expect(other.locator(".primary:visible")).to_have_text(["Stay logged in"])
    other.get_by_role("button", name="Stay logged in").click()

    page.context.unroute(COMMANDS)
    with page.expect_navigation():
        log_out(other)
    assert logged() == WIN[:3]
    kept = page.evaluate("JSON.stringify(localStorage)")
    assert game not in kept
    assert user.player_id.hex not in kept
