"""Whole games, won by each kind of input, as fast as a script can play."""

from itertools import cycle

from playwright.sync_api import expect

from drivers.board import Board, selector
from drivers.table import PASSWORD
from drivers.vectors import winning_moves
from games.models import Game
from tests.support.board_games import logged

ORDER = [*"abcdefghijklmnop", *(suit + way for way in "+-" for suit in "SHCD")]


def assert_won(board, commands):
    board.settle()
    assert logged() == commands
    assert board.status == "won"
    expect(board.page.get_by_role("heading", name="You won!")).to_be_focused()
    expect(board.page.locator(".moon .card")).to_have_count(104)


def send_home(board, move):
    """A double tap, and the choice that it leaves when both foundations take the card."""
    source, home = board.spots_of(move)
    board.double_tap(source)
    if board.selected:
        board.tap(home)


def test_a_guest_wins_by_mouse_signs_up_and_has_won_one_game_of_one(page):
    board, moves = Board(page).open("/deal/1/"), winning_moves(1)
    at = moves.index("r")
    commands = [*moves[:at], "r", "undo", *moves[at:]]
    for command, gesture in zip(commands, cycle(["click", "drag", "double-click"])):
        if command in ("r", "undo") or gesture == "click":
            board.play([command])
        elif gesture == "double-click" and command[1] in "+-":
            send_home(board, command)
        else:
            board.drag(*board.spots_of(command))
    assert_won(board, commands)

    page.locator("#ending").get_by_role("link", name="Sign up").click()
    for name, value in {"username": "selene", "password1": PASSWORD, "password2": PASSWORD}.items():
        page.fill(f"[name={name}]", value)
    with page.expect_navigation():
        page.get_by_role("button", name="Sign up").click()
    assert Game.objects.get().player.user.username == "selene"

    page.goto("/games/")
    expect(page.locator("[data-game-row]")).to_have_count(1)
    expect(page.locator("[data-game-row]")).to_contain_text("Won")
    page.goto("/stats/")
    expect(page.get_by_role("region", name="Your figures").locator("dd").first).to_have_text("100%")
    figures = page.request.get("/stats.json").json()
    assert (figures["played"], figures["won"], figures["win_rate"]) == (1, 1, 1)


def test_a_classic_game_is_won_by_touch_on_a_phone(phone):
    board, moves = Board(phone, touch=True).open("/deal/7/?rules=classic"), winning_moves(7, "classic")
    assert any(move[0] == "x" for move in moves)
    for index, move in enumerate(moves):
        # Under classic rules a double tap asks no questions and goes up, so only those moves are left to it.
        if move[1:] == "+" and index % 2:
            board.double_tap(move[0])
        else:
            board.play([move])
    assert_won(board, moves)
    assert phone.evaluate("[scrollX, scrollY, visualViewport.scale]") == [0, 0, 1]


def test_a_game_is_won_by_keyboard_alone(new_page):
    page = new_page(reduced_motion="reduce")
    board, moves, keys = Board(page).open("/deal/6/"), winning_moves(6), page.keyboard
    keys.press("ArrowRight")
    focused = "a"

    def go_to(spot):
        nonlocal focused
        ahead = (ORDER.index(spot) - ORDER.index(focused)) % len(ORDER)
        for key in min(["ArrowRight"] * ahead, ["ArrowLeft"] * (len(ORDER) - ahead), key=len):
            keys.press(key)
        focused = spot

    for index, move in enumerate(moves):
        if move == "r":
            keys.press("r")
            board.settle()
            expect(page.locator(selector(focused))).to_be_focused()
            continue
        source, target = board.spots_of(move)
        go_to(source)
        # F sends a card home, or picks it up if both foundations take it.
        keys.press("f" if move[1] in "+-" and index % 8 else "Enter")
        if board.selected:
            go_to(target)
            keys.press("Enter")
    assert_won(board, moves)
