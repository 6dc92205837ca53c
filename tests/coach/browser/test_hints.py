"""Hints and the light on the real board, with real workers."""

import pytest
from playwright.sync_api import expect

from drivers.coaching import (
    BLUNDERS,
    WIN,
    announce_worker,
    blundered,
    departure,
    easy_entry,
    position_after,
    wait_until_ready,
    work,
)
from drivers.servers import Worker
from drivers.waiting import wait_for
from games.coach import limits
from games.coach.analysis import findings
from games.models import Finding, Game, Job
from tests.support.axe import violations
from tests.support.coached_board import CoachedBoard

BACK = "Back to the last position known to be winnable"


@pytest.mark.process
def test_leave_the_known_line_then_win_by_following_hints_alone(page):
    entry = easy_entry()
    with Worker("hints"):
        board = CoachedBoard(page).open(f"/deal/{entry.deal}/")
        expect(page.get_by_text("proven winnable").first).to_be_visible()
        board.play(departure(entry)).settle()
        wait_until_ready("hints")
        board.follow_hints()
    assert Job.objects.get().task.status == "SUCCESSFUL"
    expect(page.get_by_role("heading", name="You won!")).to_be_visible()
    assert not Game.objects.get().is_clean_win


def test_a_hint_is_marked_on_the_board_until_the_position_changes(page):
    board = CoachedBoard(page).open(f"/deal/{easy_entry().deal}/")
    page.keyboard.press("h")
    move = board.hint("winnable").get_attribute("data-move")
    expect(board.marks).not_to_have_count(0)
    expect(page).to_have_url(Game.objects.get().get_absolute_url())
    assert violations(page) == []
    board.play(move)
    expect(board.coach).to_be_empty()
    expect(board.marks).to_have_count(0)


def test_play_goes_on_while_it_thinks_and_a_late_answer_is_never_shown(page):
    announce_worker("hints")
    board, held = CoachedBoard(page).resume(WIN[:100]), []
    board.press("hint")
    expect(board.hint("thinking")).to_have_text("Thinking…")
    page.route("**/hint/", lambda route: held.append(route))
    wait_for(lambda: page.title() and held, "the page to ask again")
    work("hints")
    late = held[0].fetch()
    assert "data-move" in late.text()

    board.play([WIN[100]]).settle()
    with page.expect_request_finished(lambda request: request.url.endswith("/hint/")):
        held[0].fulfill(response=late)
    page.evaluate("new Promise((resolve) => setTimeout(resolve, 100))")
    assert (board.coach.inner_html(), board.marks.count(), board.seq) == ("", 0, 101)


def test_a_lost_position_leads_back_in_one_step(phone):
    announce_worker("hints")
    board = CoachedBoard(phone, touch=True).resume(blundered()).press("hint")
    expect(board.hint("thinking")).to_be_visible()
    work("hints")
    expect(board.hint("lost")).to_contain_text("proven lost")
    expect(phone.get_by_role("button", name=BACK)).to_be_in_viewport(ratio=1)
    assert violations(phone) == []
    phone.get_by_role("button", name=BACK).tap()
    assert board.settle().position == str(position_after(WIN[: BLUNDERS["build"][0]]))
    expect(board.coach).to_be_empty()


def test_an_unproven_move_is_called_so_and_stays_marked_until_the_game_is_given_up(page):
    findings.store_unknown(position_after(WIN[:30]), limits.HINT_SECONDS)
    board = CoachedBoard(page).resume(WIN[:30]).press("hint")
    expect(board.hint("unknown")).to_contain_text("Unproven")
    expect(board.marks).not_to_have_count(0)
    assert violations(page) == []
    page.get_by_role("link", name="Play on").click()
    expect(board.coach).to_be_empty()
    expect(board.marks).not_to_have_count(0)
    board.give_up()
    expect(board.marks).to_have_count(0)


def test_with_no_worker_the_hint_says_why_and_play_goes_on(page):
    board = CoachedBoard(page).resume(WIN[:30]).press("hint")
    expect(board.hint("no-worker")).to_contain_text("no solver worker is running")
    page.keyboard.press("Escape")
    expect(board.coach).to_be_empty()
    assert board.play([WIN[30]]).settle().seq == 31


def test_a_tab_that_has_fallen_behind_is_told_and_can_catch_up(page):
    board = CoachedBoard(page).resume(WIN[:30])
    CoachedBoard(page.context.new_page()).open(page.url).play([WIN[30]]).settle()
    board.press("hint")
    page.get_by_role("link", name="Catch up").click()
    expect(page.locator("[data-position]")).to_have_attribute("data-seq", "31")


@pytest.mark.process
def test_the_light_follows_each_move(page):
    played, blunder = BLUNDERS["build"]
    board, light = CoachedBoard(page).resume(WIN[:played]), page.locator("#light")
    expect(light).to_be_empty()
    with Worker("hints"):
        wait_until_ready("hints")
        board.switch_the_light_on()
        expect(light).to_have_text("Winnable")
        board.play(blunder)
        expect(light).to_have_text("Lost")
        assert violations(page) == []
        board.play("undo")
        expect(light).to_have_text("Winnable")
    Finding.objects.all().delete()
    findings.store_unknown(position_after([*WIN[:played], blunder]), limits.HINT_SECONDS)
    board.play("redo")
    expect(light).to_have_text("Unknown")
    assert Game.objects.get().hints == 1


def test_hints_work_without_javascript(new_page):
    page = new_page(java_script_enabled=False)
    board = CoachedBoard(page).open(f"/deal/{easy_entry().deal}/").press("hint")
    expect(board.hint("winnable")).to_be_visible()
    expect(board.marks).not_to_have_count(0)
