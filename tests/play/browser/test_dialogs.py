"""Opening and closing the dialogs and the panel that ends a game."""

from playwright.sync_api import expect

from drivers.board import Board
from drivers.vectors import winning_moves
from tests.support.board_games import open_stored


def test_only_a_click_that_begins_outside_closes_a_dialog(page):
    Board(page).open()
    dialog = page.get_by_role("dialog", name="New game")
    page.locator('[data-action="new"]').dblclick()
    expect(dialog).to_be_visible()
    dialog.get_by_label("Or a deal by number").hover()
    page.mouse.down()
    page.mouse.move(20, 400)
    page.mouse.up()
    expect(dialog).to_be_visible()
    page.mouse.click(20, 500)
    expect(dialog).to_be_hidden()


def test_cards_home_are_counted_and_escape_closes_the_ending(page):
    board, count = open_stored(page, winning_moves()[:-1]), page.locator("#home-count")
    expect(count).to_have_text("103")
    board.play(winning_moves()[-1:]).settle()
    expect(count).to_have_text("104")
    expect(page.get_by_role("heading", name="You won!")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator("#ending")).to_be_hidden()


def test_the_tips_offer_one_tap_play(page):
    board = Board(page).open().press("next-tip")
    with page.expect_response("**/preferences/"):
        page.locator("#tips").get_by_role("switch").check()
    board.tap("g").settle()
    assert board.seq == 1
    expect(board.press("menu").page.locator("#menu [name=one_tap]")).to_be_checked()
