"""Everyone can play: by keyboard, with a screen reader, without motion and without JavaScript."""

import pytest
from playwright.sync_api import expect

from drivers.board import Board
from drivers.vectors import winning_moves
from games.models import Game
from games.puzzles.shipped import shipped_puzzles
from tests.support import axe
from tests.support.board_games import STUCK, logged, open_stored


def press(board, keys):
    for key in keys.split():
        board.page.keyboard.press(key)
    return board.settle()


def test_shortcuts_play_undo_redo_reshuffle_and_go_back(page):
    board = press(Board(page).open(), "t Enter t Space")
    assert logged() == ["dl"]
    press(board, "u y Control+z Control+Shift+z r r b")
    assert logged()[1:] == ["undo", "redo", "undo", "redo", "r", "r", "undo"]
    press(board, "b")
    board.spot("g").focus()
    press(board, "f")
    assert logged()[-1] == "g+"


def test_up_and_down_reach_the_foundations_and_come_back(page):
    board = Board(page).open()
    board.spot("e").focus()
    press(board, "ArrowDown")
    expect(board.spot("S+")).to_be_focused()
    press(board, "ArrowUp")
    expect(board.spot("e")).to_be_focused()


def test_the_question_mark_lists_the_shortcuts_and_changes_nothing(page):
    board = Board(page).open().play("g+")
    board.spot("c").focus()
    press(board, "?")
    expect(page.get_by_role("dialog", name="How to play")).to_contain_text("Keyboard shortcuts")
    press(board, "r u Escape")
    expect(board.spot("c")).to_be_focused()
    position = board.position
    press(board, "?")
    page.get_by_role("link", name="The rules, with pictures").click()
    page.wait_for_url("**/rules/")
    page.go_back()
    assert (board.settle().position, logged()) == (position, ["g+"])


def test_a_control_that_removes_itself_gives_the_focus_back_to_the_board(page):
    puzzle, on_a_spot = shipped_puzzles()["d07e09c7c0"], page.locator(":is(.pile, .foundation):focus")
    Board(page).open(f"/puzzles/{puzzle.id}/").play(puzzle.obvious).settle()
    page.get_by_role("button", name="Try again").press("Enter")
    expect(on_a_spot).to_have_count(1)

    open_stored(page, "g+ ie")
    page.locator('[data-action="keep-going"]').press("Enter")
    expect(on_a_spot).to_have_count(1)


def test_spots_have_names_and_moves_and_refusals_are_announced(page):
    board, announcer = Board(page).open(), page.locator("#announcer")
    expect(board.spot("g")).to_have_accessible_name("Pile G: 2 of spades, 6 cards")
    expect(board.spot("S+")).to_have_accessible_name("Up foundation of spades: needs 2 of spades")
    board.spot("g").focus()
    press(board, "i")
    expect(announcer).to_contain_text("6 of clubs, 2 of diamonds, 8 of spades, 3 of clubs, 6 of diamonds")
    press(board, "Enter")
    expect(announcer).to_have_text("Picked up: 2 of spades. It can go to: Up foundation of spades.")
    press(board, "f")
    expect(announcer).to_have_text("2 of spades to its up foundation. Pile G now shows 6 of clubs.")
    expect(board.spot("g")).to_be_focused()
    press(board, "Enter ArrowRight ArrowRight Enter")
    expect(announcer).to_contain_text("one rank")
    expect(board.spot("i")).to_be_focused()
    press(board, "u")
    expect(announcer).to_have_text("Undone: 2 of spades to its up foundation.")
    press(board, "r")
    expect(announcer).to_have_text("Reshuffled. 2 reshuffles left.")


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_cards_are_animated_unless_motion_is_reduced(new_page, motion):
    page = new_page(reduced_motion=motion)
    page.add_init_script("""
        window.animated = 0;
        const {animate} = Element.prototype;
        Element.prototype.animate = function (...given) { animated++; return animate.apply(this, given); };
        addEventListener("animationstart", () => animated++);
    """)

    def animated():
        return page.evaluate("() => { const count = animated; animated = 0; return count > 0; }")

    board = Board(page).open()
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    seen = [animated(), *(board.play([command]) and animated() for command in ("g+", "undo", "r", "undo"))]
    board.settle()
    board = open_stored(page, winning_moves()[:-1]).play(winning_moves()[-1:]).settle()
    assert [*seen, animated()] == [motion != "reduce"] * 6


def test_axe_finds_nothing_in_any_state(new_page):
    page = new_page(reduced_motion="reduce")

    def violations(page):
        found = []
        for size in ({"width": 390, "height": 664}, {"width": 1440, "height": 900}):
            page.set_viewport_size(size)
            found += axe.violations(page)
        return found

    board = Board(page).open()
    found = {"dealt": violations(page)}
    board.play("g+ r").settle().tap("a")
    for state, key in {"preview": "p", "menu": "m", "new game": "n", "help": "?"}.items():
        page.keyboard.press(key)
        found[state] = violations(page)
        page.keyboard.press("Escape")
    board.press("resign")
    found["asked"] = violations(page)
    board = open_stored(page, position=STUCK)
    found["stuck"] = violations(page)
    board.press("resign")
    board.settle()
    found["given up"] = violations(page)
    open_stored(page, winning_moves())
    found["won"] = violations(page)
    assert {state: faults for state, faults in found.items() if faults} == {}


def test_plain_forms_play_the_game_without_javascript(new_page):
    page = new_page(java_script_enabled=False, reduced_motion="reduce")
    board = Board(page).open()

    def click(*targets):
        for target in targets:
            with page.expect_navigation():
                (board.spot(target) if len(target) <= 2 else page.locator(target)).click()

    click("g")
    expect(board.spot("S+")).to_have_attribute("data-target", "")
    click("S+", "a", "c")
    expect(page.locator(".refusal")).to_contain_text("suit")
    click("i", "e", '[data-action="reshuffle"]', '[data-action="undo"]')
    assert logged() == ["g+", "ie", "r", "undo"]

    board.press("new")
    page.fill("#deal-number", "2")
    click("[name=give_up]")
    assert page.url.endswith("/deal/2/")
    assert Game.objects.get().status == "given-up"
