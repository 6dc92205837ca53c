"""One-tap play, Keep going and Finish, and what a habitual double-click does to each."""

import pytest
from playwright.sync_api import expect

from benchmarks.taps import count_taps, gestures
from drivers.board import COMMANDS, Board
from drivers.vectors import winning_moves
from games import catalogue
from games.rules import RuleSet, deal
from tests.support.board_games import both_fit, endgame, logged, open_stored
from tests.support.browser import PHONE

# The 9, 10 and Jack on a can follow one another onto b. The 2, 3 and 4 on c can go home.
RUNS = endgame("standard 0 AKKK AAAA", "5SJSTS9S", "7SKS8S", "6SQS4S3S2S")


@pytest.fixture(params=[{}, PHONE], ids=["mouse", "touch"])
def device(request):
    return request.param


def turn_on_one_tap(board):
    with board.page.expect_response("**/preferences/"):
        board.press("menu").page.get_by_role("switch", name="One-tap play").click()
    board.page.keyboard.press("Escape")
    return board


def count_requests(page):
    requests = []
    page.route(COMMANDS, lambda route: (requests.append(route.request), route.continue_()))
    return requests


def test_a_game_is_won_with_exactly_the_gestures_that_the_benchmark_counts(new_page):
    entry = catalogue.lookup(RuleSet.STANDARD, 35)
    board = turn_on_one_tap(Board(new_page(reduced_motion="reduce")).open("/deal/35/"))
    made = list(gestures(deal(35), entry.line, one_tap=True))
    for gesture in made:
        if gesture.targets == ("finish",):
            played = board.settle().seq
        if gesture.kind == "press":
            board.page.locator(f'[data-action="{gesture.targets[0]}"]').click()
        else:
            getattr(board, gesture.kind)(*gesture.targets)
    assert board.settle().status == "won"
    assert logged()[:played] == [str(move) for move in entry.line[:played]]
    assert ("keep-going",) in [gesture.targets for gesture in made]
    assert count_taps(entry, one_tap=True) == sum(len(gesture.targets) for gesture in made)


def test_one_tap_plays_one_card_however_many_clicks_it_has(new_page, device):
    board = turn_on_one_tap(open_stored(new_page(**device), position=RUNS, touch=bool(device)))
    board.quick_taps("c", 3).quick_taps("a", 2).settle()
    assert (logged()[1:], board.selected) == (["c+", "ab"], None)


def test_one_tap_leaves_a_choice_to_the_player_and_space_only_picks_up(page):
    board = turn_on_one_tap(open_stored(page, position=both_fit("standard"))).tap("a")
    expect(page.locator("[data-target]")).to_have_count(2)
    board.tap("S-").settle()

    board = open_stored(page, "r", position=RUNS, deal=2)
    board.spot("c").press("Space")
    assert board.selected == "c"
    page.keyboard.press("Escape")
    board.spot("c").press("Enter")
    board.settle()
    assert sorted(logged()) == ["a-", "c+", "g+", "r"]


def test_keep_going_is_one_request_of_single_moves_and_one_undo(new_page, device):
    page = new_page(**device)
    board, button = open_stored(page, position=RUNS, touch=bool(device)), '[data-action="keep-going"]'
    expect(page.locator(button)).to_be_hidden()
    before = board.play("ab").settle().position
    expect(page.locator(button)).to_have_text("Keep going 10♠–J♠")
    requests = count_requests(page)
    after = board.quick_taps(button, 2).settle().position
    assert (logged()[1:], len(requests)) == (["ab"] * 3, 1)
    assert board.shown_piles == after.split()[-1]
    expect(page.locator(button)).to_be_hidden()

    assert board.press("undo").settle().position == before
    assert board.press("redo").settle().position == after


def test_a_run_home_by_key_can_be_undone_before_the_server_has_it(page):
    board = open_stored(page, position=RUNS)
    with board.unanswered():
        before = board.play("c+").shown_piles
        for key in "gu":
            page.keyboard.press(key)
        assert board.shown_piles == before
    assert logged()[1:] == ["c+", "c+", "c+", "undo:2"]
    page.keyboard.press("g")
    board.expect_notice("No card can follow")


def test_finish_plays_its_reshuffles_too_in_one_request(page):
    board = open_stored(page, position=endgame("standard 2 JKKK 3AAA", "QSKS", "2SAS"))
    expect(page.locator(".status")).to_have_text("The rest can all go home, with 1 reshuffle")
    requests = count_requests(page)
    board.quick_taps('[data-action="finish"]', 2)
    expect(page.get_by_role("heading", name="You won!")).to_be_focused()
    assert (logged()[1:], len(requests)) == (["r", "a+", "a+", "b-", "b-"], 1)
    assert board.shown_piles == "/".join("-" * 16)


def test_a_double_click_on_a_button_counts_once_except_on_undo(new_page, device):
    page = new_page(**device)
    board = open_stored(page, winning_moves()[:2], touch=bool(device))
    board.quick_taps('[data-action="reshuffle"]', 2).quick_taps('[data-action="undo"]', 2).settle()
    assert logged()[2:] == ["r", "undo", "undo"]
    board.quick_taps('[data-action="menu"]', 2)
    expect(page.locator("#menu")).to_be_visible()
    board.quick_taps('[data-action="new"]', 2)
    expect(page.get_by_role("dialog", name="New game")).to_be_visible()
