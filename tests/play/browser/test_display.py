"""What the board shows around the cards: aids, the clock, endings, dialogs and preferences."""

import re

from playwright.sync_api import expect

from drivers.board import Board
from drivers.coaching import DEAL, dead_end
from drivers.vectors import winning_moves
from games.models import Game
from games.rules import deal
from tests.support.board_games import ONLY_A_RESHUFFLE, STUCK, logged, open_stored

# An aid's shape is its card's ::before.
AIDS = """() => [...document.querySelectorAll("[data-aid]")].flatMap((card) => {
    const {content, clipPath, borderRadius, backgroundImage} = getComputedStyle(card, "::before");
    return content === "none" ? [] : [[card.dataset.card, clipPath + borderRadius + backgroundImage]];
})"""


def cards_by_shape(page):
    groups = {}
    for card, shape in page.evaluate(AIDS):
        groups.setdefault(shape, set()).add(card)
    return sorted(map(sorted, groups.values()))


def flip(board, name):
    with board.page.expect_response("**/preferences/"):
        board.press("menu").page.get_by_role("switch", name=name).click()
    board.page.keyboard.press("Escape")


def test_aids_mark_needed_cards_then_twin_and_neighbours_each_by_a_shape(page):
    board = Board(page).open().play("g+").settle()
    assert cards_by_shape(page) == [["2C", "2D", "2H", "3S"], ["QC", "QD", "QH", "QS"]]
    board.tap("i").settle()
    assert cards_by_shape(page) == [["JC"], ["QC", "TC"]]
    flip(board, "Planning aids")
    board.settle()
    assert cards_by_shape(page) == []


def test_the_preview_lights_the_cards_that_a_reshuffle_brings_to_the_top(page):
    board = Board(page).open().press("preview")
    expect(page.get_by_text("A reshuffle brings the lit cards to the top.")).to_have_css("opacity", "1")
    lit = page.locator("[data-card]").evaluate_all(
        "(all) => all.flatMap((card) => getComputedStyle(card).filter === 'none' ? card.dataset.card : [])"
    )
    assert lit == [pile[-2:] for pile in board.play("r").settle().shown_piles.split("/")]
    expect(page.locator('[data-action="preview"]')).to_have_attribute("aria-pressed", "false")


def test_back_to_before_the_last_reshuffle_is_one_step(page):
    moves = winning_moves()
    board = open_stored(page, moves[:20])
    before, back = board.position, page.locator('[data-action="back"]')
    expect(back).to_be_hidden()
    board.play(moves[20:24]).press("back").settle()
    assert (board.position, logged()[-1]) == (before, "undo:4")
    expect(back).to_be_hidden()


def test_restart_is_the_same_game_at_its_first_position(phone):
    board = open_stored(phone, winning_moves()[:30], touch=True).press("restart")
    expect(phone.locator("[data-position]")).to_have_attribute("data-seq", "31")
    assert (board.settle().position, Game.objects.count()) == (str(deal(1)), 1)
    assert board.shown_piles == board.position.split()[-1]
    expect(phone.locator("#reshuffles-left")).to_have_text("3")


def test_no_moves_left_is_said_only_when_it_is_true(page):
    status = page.locator(".status")
    board = open_stored(page, position=STUCK.replace("0", "1").replace("QSKS/2SAS", "KSQS/AS2S"))
    board.play("r")
    expect(status).to_have_text("No moves left")
    page.locator('.stuck [data-action="rescue"]').click()
    expect(status).to_have_text("The rest can all go home")


def test_reshuffle_is_lit_only_while_it_is_needed(page):
    board, reshuffle = open_stored(page, position=ONLY_A_RESHUFFLE), page.locator(".tool.reshuffle")
    expect(page.locator(".status")).to_have_text("No card can go home until you reshuffle")
    expect(reshuffle).to_have_css("background-color", "rgb(242, 196, 100)")
    page.keyboard.press("r")
    board.settle()
    expect(reshuffle).to_have_css("background-color", "rgba(0, 0, 0, 0)")


def test_the_last_move_stays_marked_until_the_next(page):
    def marked():
        return page.locator("#game .card").evaluate_all(
            """(cards) => cards.filter((card) => getComputedStyle(card).outlineStyle !== "none")
                .map(({parentElement: {dataset}}) => dataset.pile ?? dataset.foundation)"""
        )

    board = Board(page).open().press("dismiss-tips")
    marks = [marked(), *(board.play([move]).settle() and marked() for move in ("g+", "ie", "undo", "r"))]
    assert marks == [[], ["S+"], ["e"], ["i"], []]


def test_the_clock_starts_with_the_first_move(page):
    page.clock.install()
    board, clock = Board(page).open(), page.locator("#clock")
    page.clock.fast_forward("10:00")
    expect(clock).to_have_text("0:00")
    assert not Game.objects.exists()
    board.play("g+").settle()
    page.clock.fast_forward("02:00")
    expect(clock).to_have_text(re.compile(r"^2:\d\d$"))


def test_a_won_game_takes_no_more_input(page):
    board = open_stored(page, winning_moves())
    expect(page.locator('[data-action="undo"]')).to_be_disabled()
    page.keyboard.press("u")
    board.expect_notice("This game is won").settle()
    assert (board.status, logged()) == ("won", winning_moves())


def test_a_new_game_asks_before_it_gives_up_the_one_in_progress(page):
    board, dialog = Board(page).open().press("new"), page.get_by_role("dialog", name="New game")
    expect(dialog.get_by_text("End the game in progress?")).to_be_hidden()
    page.keyboard.press("Escape")

    board.play("g+").press("new")
    expect(dialog.get_by_text("End the game in progress?")).to_be_visible()
    dialog.get_by_label("Classic").check()
    dialog.get_by_label("Or a deal by number").fill("1,234")
    dialog.get_by_role("button", name="Keep it and deal").click()
    page.wait_for_url("**/deal/1234/?rules=classic")

    board.play("r").press("new")
    with page.expect_navigation(url="**/deal/*/?rules=classic"):
        dialog.get_by_role("button", name="End game and deal").click()
    assert dict(Game.objects.values_list("deal", "status")) == {1: "playing", 1234: "given-up"}


def test_ending_a_game_is_confirmed_unless_no_move_is_left(page):
    board, dialog = open_stored(page).press("resign"), page.locator("#give-up")
    dialog.get_by_role("button", name="Keep playing").click()
    assert board.settle().status == "playing"
    board.press("resign")
    dialog.get_by_role("button", name="End game").click()
    expect(page.get_by_role("heading", name="Game ended")).to_be_focused()
    assert logged() == ["g+", "resign"]

    open_stored(page, dead_end(), deal=DEAL).press("resign")
    expect(page.get_by_role("heading", name="Game ended")).to_be_visible()


def test_four_colours_take_effect_at_once_and_are_kept(page):
    def inks():
        return page.locator("[data-card]").evaluate_all(
            "(cards) => new Set(cards.map((card) => getComputedStyle(card).color)).size"
        )

    board = Board(page).open()
    assert inks() == 2
    flip(board, "Four colours")
    assert inks() == 4
    page.reload()
    assert inks() == 4


def test_a_newcomer_gets_four_pointers_once(page):
    board, pointers, seen = Board(page).open(), page.locator("#tips"), set()
    with page.expect_response("**/preferences/"):
        for _ in range(4):
            seen.add(pointers.locator("p:visible").inner_text())
            board.press("next-tip")
    assert len(seen) == 4
    page.reload()
    expect(pointers).to_have_count(0)
