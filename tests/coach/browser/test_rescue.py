"""Dead ends and warnings on a phone."""

from playwright.sync_api import expect

from drivers.coaching import BLUNDERS, WIN, announce_worker, dead_end, easy_entry, position_after, work
from drivers.greedy import greedy_game
from games.models import Game
from games.rules import deal
from tests.support.axe import violations
from tests.support.coached_board import CoachedBoard
from tests.support.hit_test import covered

PLAYED, BLUNDER = BLUNDERS["build"]
PHONE = [(320, 501), (390, 664)]
RESCUE = '[data-action="rescue"]'


def test_a_rescue_marks_the_wrong_move_offers_a_better_one_and_redo_takes_it_back(phone, ample_time):
    announce_worker("hints")
    with phone.expect_response("**/rescue/"):
        board = CoachedBoard(phone, touch=True).resume(dead_end())
    stuck = board.position
    expect(phone.locator('[data-trap="trapped"]').first).to_have_css("outline-style", "solid")
    expect(phone.locator(RESCUE)).to_be_disabled()
    work("hints")
    expect(phone.locator(RESCUE)).to_be_enabled()
    assert (violations(phone), covered(phone, "can never move", PHONE)) == ([], [])

    board.press("rescue")
    expect(board.hint("winnable")).to_contain_text("The mistake was")
    phone.reload()
    expect(board.hint("winnable")).to_contain_text("The mistake was")
    assert (board.position, Game.objects.get().hints) == (str(position_after(WIN[:PLAYED])), 1)
    expect(board.spot(BLUNDER[0])).to_have_attribute("data-mark", "from")
    expect(phone.locator("[data-trap]")).to_have_count(0)
    phone.get_by_role("button", name="Show a better move").tap()
    expect(board.spot(board.hint("winnable").get_attribute("data-move")[0])).to_have_attribute(
        "data-mark", "from"
    )
    expect(phone.locator("[data-marks-mistake]")).to_have_count(0)
    assert board.press("redo").settle().position == stuck


def test_with_no_signal_a_rescue_goes_back_to_what_is_known(phone):
    number = easy_entry().deal
    *moves, last = map(str, greedy_game(deal(number), seed=0))
    with phone.expect_request_finished(lambda request: request.url.endswith("/outlook.js")):
        board = CoachedBoard(phone, touch=True).resume(moves[:-8], deal=number)
    phone.wait_for_load_state("networkidle")
    phone.context.set_offline(True)
    board.play([*moves[-8:], last])
    expect(phone.locator(RESCUE)).to_have_text(f"Rescue: back {len(moves) + 1} moves")
    board.press("rescue")
    phone.context.set_offline(False)
    assert board.settle().position == str(deal(number))


def test_a_move_that_traps_a_card_is_met_at_once_if_warnings_are_on(phone):
    board = CoachedBoard(phone, touch=True).resume(WIN[:PLAYED]).play(BLUNDER).settle().play("undo").settle()
    assert Game.objects.get().hints == 0
    board.choose_warnings("always").play(BLUNDER)
    expect(board.coach).to_contain_text("That traps the A♦.")
    expect(phone.locator('[data-trap="trapped"]')).to_have_attribute("data-card", "AD")
    assert (violations(phone), covered(phone, "That traps", PHONE)) == ([], [])
    phone.get_by_role("button", name="Take it back").tap()
    assert (board.settle().position, Game.objects.get().hints) == (str(position_after(WIN[:PLAYED])), 1)
    expect(board.coach).to_be_empty()
    board.press("menu")
