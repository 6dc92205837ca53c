"""The page runs ahead of the server, and no move is lost or doubled whatever comes between them."""

import re

from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from drivers.board import COMMANDS, Board
from drivers.stored_games import long_line
from drivers.table import PASSWORD
from drivers.vectors import winning_moves
from games.models import Game
from games.play.board import STEP_WINDOW
from games.rules import deal
from tests.support.board_games import logged, open_stored
from tests.support.devices import fill_storage, lose_the_answer

OPENING = winning_moves()[:5]
DEALT = str(deal(1))
SHORTER_FIRST_TIMEOUT = """const { send } = XMLHttpRequest.prototype;
XMLHttpRequest.prototype.send = function (body) {
    if (body?.includes("commands=")) {
        this.timeout /= 8;
        XMLHttpRequest.prototype.send = send;
    }
    send.call(this, body);
};"""
REDO = """async (count) => {
    const { game } = await import("/static/games/play/page.js");
    for (let done = 0; done < count; done++) game.send("redo");
}"""


def assert_in_step(board, commands):
    board.settle()
    assert logged() == commands
    assert board.position == Game.objects.get().position
    assert board.shown_piles == board.position.split()[-1]


def log_in(page):
    page.fill("[name=login]", "player")
    page.fill("[name=password]", PASSWORD)
    with page.expect_navigation():
        page.get_by_role("button", name="Log in").click()


def test_cards_move_before_the_answer_and_the_swap_leaves_them_in_place(page):
    board = Board(page).open()
    with board.unanswered():
        board.play("g+ ie")
        assert board.shown_piles.split("/")[4].endswith("TCJC")
        assert (board.position, board.seq) == (DEALT, 0)
        assert "?ticket=" in page.url
        expect(page.locator("#move-count")).to_have_text("2")
        page.evaluate("window.cards = [...document.querySelectorAll('.pile .card, .foundation .card')]")
    assert page.evaluate("cards.length === 104 && cards.every((card) => card.isConnected)")
    assert page.url.endswith(Game.objects.get().get_absolute_url())
    assert_in_step(board, ["g+", "ie"])


def test_fifty_quick_commands_land_in_order_through_400_ms_of_latency(page):
    board, moves = Board(page).open(), winning_moves()
    commands = [*moves[:21], "undo", "undo", "redo", "redo", "r", "undo", *moves[21:44]]
    assert (len(commands), commands.count("r")) == (50, 3)
    slow = {"offline": False, "latency": 400, "downloadThroughput": -1, "uploadThroughput": -1}
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    session.send("Network.emulateNetworkConditions", slow)
    assert_in_step(board.play(commands), commands)


def test_offline_the_page_says_so_plays_on_finishes_and_catches_up(page):
    moves = winning_moves()
    board = open_stored(page, moves[:-4])
    finish = page.locator("[data-action=finish]")
    page.context.set_offline(True)
    board.play(moves[-4:-3])
    expect(page.locator("#connection")).to_contain_text(re.compile("offline.*1 move to save"))
    board.press("restart")
    expect(finish).to_be_hidden()
    page.evaluate(REDO, len(moves) - 3)
    finish.click()
    expect(page.get_by_role("heading", name="You won!")).to_be_visible()
    page.context.set_offline(False)
    assert board.settle().status == "won"
    expect(page.locator("#connection")).to_be_empty()


def test_moves_survive_a_reload_and_are_stored_once_though_answers_are_lost(page):
    board = Board(page).open()
    page.route(COMMANDS, lambda route: route.abort())
    shown = board.play(OPENING[:3]).shown_piles
    page.reload()
    assert (board.shown_piles, board.seq) == (shown, 0)

    page.route(COMMANDS, lose_the_answer)
    page.wait_for_event("requestfailed", lambda _: logged() == OPENING[:3])
    board.play(OPENING[3:])
    page.unroute_all(behavior="wait")
    page.reload()
    assert_in_step(board, OPENING)


def test_with_a_full_storage_the_page_says_so_and_asks_before_it_is_left(page):
    board = Board(page).open()
    fill_storage(page)
    page.route(COMMANDS, lambda route: route.abort())
    board.play(OPENING)
    expect(page.locator("#connection")).to_contain_text("can’t store your moves")
    with page.expect_event("dialog") as asked:
        page.evaluate("setTimeout(() => location.reload())")
    assert asked.value.type == "beforeunload"
    asked.value.dismiss()
    page.unroute(COMMANDS)
    assert_in_step(board, OPENING)


def test_a_request_that_gets_no_answer_times_out_and_is_sent_again(page):
    page.add_init_script(SHORTER_FIRST_TIMEOUT)
    board = Board(page).open()
    page.route(COMMANDS, lambda route: None, times=1)
    assert_in_step(board.play(OPENING[:2]), OPENING[:2])


def test_a_move_that_the_page_expected_to_pass_is_taken_back_when_refused(page, settings):
    settings.MAX_COMMANDS_PER_GAME = 1
    board = Board(page).open()
    with board.unanswered():
        board.play(OPENING)
    board.expect_notice("limit of moves (1)")
    assert_in_step(board, OPENING[:1])


def test_a_malformed_command_says_so_and_play_goes_on(page):
    board = Board(page).open()
    page.route(
        COMMANDS, lambda route: route.continue_(post_data=f"{route.request.post_data}&commands=zz"), times=1
    )
    board.play("g+").expect_notice("zz")
    assert_in_step(board.play("ie"), ["ie"])


def test_a_stale_device_is_told_and_shown_the_current_board(page, new_page):
    first = Board(page).open().play("g+").settle()
    second = (
        Board(new_page(storage_state={"cookies": page.context.cookies()})).open(page.url).play("ie").settle()
    )
    with first.unanswered():
        first.play("ld r")
    first.expect_notice("another tab")
    assert first.position == second.position
    assert_in_step(first.play("i-"), ["g+", "ie", "i-"])


def test_after_a_login_in_another_tab_the_page_reloads_and_keeps_its_moves(page, user):
    board = Board(page).open().play("g+").settle()
    other = page.context.new_page()
    other.goto("/accounts/login/")
    log_in(other)
    other.close()
    with page.expect_event("load"):
        board.play("ie")
    assert_in_step(board, ["g+", "ie"])
    assert Game.objects.get().player.user == user


def test_an_expired_login_leads_back_to_the_game_with_its_moves(page, user):
    page.goto("/accounts/login/")
    log_in(page)
    board = Board(page).open().play("g+").settle()
    Session.objects.all().delete()
    board.play("ie")
    page.get_by_role("link", name="Log in and return").click()
    log_in(page)
    assert_in_step(board, ["g+", "ie"])


def test_a_server_that_keeps_asking_for_a_reload_gets_one(page):
    board, loads = Board(page).open(), []
    page.on("load", loads.append)
    page.route(COMMANDS, lambda route: route.fulfill(status=403, headers={"HX-Refresh": "true"}))
    board.play("g+")
    expect(page.locator("#locked-out")).to_be_visible()
    page.wait_for_load_state()
    assert len(loads) == 1
    page.unroute(COMMANDS)
    with page.expect_event("load"):
        board.press("reload")
    assert_in_step(board, ["g+"])


def test_a_restart_beyond_the_steps_that_the_page_holds_waits_for_the_server(page):
    line = long_line(STEP_WINDOW + 10)
    board = open_stored(page, line).press("restart").settle()
    assert board.position == DEALT
    assert_in_step(board.play("redo"), [*line, "restart", "redo"])


def test_a_new_game_during_the_win_waits_until_the_win_is_stored(page):
    moves = winning_moves()
    board = open_stored(page, moves[:-2])
    with page.expect_navigation(url="**/deal/*/"), board.unanswered():
        board.play(moves[-2:]).press("new")
        page.get_by_role("button", name="Deal", exact=True).click()
    assert Game.objects.get().status == "won"


def test_play_goes_on_after_a_handler_throws_while_an_answer_loads(page):
    board = Board(page).open()
    page.evaluate(
        """() => {
            const dispatch = Element.prototype.dispatchEvent;
            Element.prototype.dispatchEvent = function (event) {
                if (event.type !== "htmx:afterRequest") return dispatch.call(this, event);
                delete Element.prototype.dispatchEvent;
                throw new Error("A faulty handler");
            };
            addEventListener("error", (event) => event.preventDefault(), { once: true });
        }"""
    )
    assert_in_step(board.play("g+").settle().play("ie"), ["g+", "ie"])
