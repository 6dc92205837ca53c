"""Hints and the light on the real board, with real workers."""

import re

import pytest
from playwright.sync_api import expect

from drivers.coaching import (
    BLUNDERS,
    WIN,
    announce_worker,
    blundered,
    easy_entry,
    position_after,
    wait_until_ready,
    work,
)
from drivers.servers import Worker
from drivers.waiting import wait_for
from games.coach import knowledge, limits
from games.coach.worker import warm_up
from games.models import Finding, Game, Plan
from games.rules import parse_moves
from tests.support.axe import violations
from tests.support.coached_board import CoachedBoard
from tests.support.hit_test import covered

BACK = re.compile(r"Back \d+ moves")


def test_a_hint_gives_the_goal_then_the_move_and_its_plan_can_be_played(page):
    knowledge.store_win(position_after(WIN[:25]), parse_moves(" ".join(WIN[25:])))
    board, arrow = CoachedBoard(page).resume(WIN[:25]), page.locator(".move-arrow path").last
    page.keyboard.press("h")
    hint = board.hint("winnable")
    expect(hint.get_by_text(re.compile("Dig out the .* It takes 3 moves")).first).to_be_visible()
    expect(page.locator("[data-goal-card]")).to_have_count(1)
    expect(page.locator("#hint-move")).to_be_hidden()
    assert (board.marks.count(), arrow.count(), violations(page)) == (0, 0, [])

    page.keyboard.press("h")
    expect(page.locator("#hint-move")).to_contain_text("digs towards")
    expect(arrow).to_have_attribute("d", re.compile("^M"))
    assert covered(page, "digs towards") == []
    for end, at in (("from", 0), ("to", 1)):
        expect(board.spot(WIN[25][at])).to_have_attribute("data-mark", end)
    board.play([WIN[25]]).settle()
    expect(board.coach).to_be_empty()
    expect(page.locator("[data-mark], [data-goal-card], .move-arrow")).to_have_count(0)

    # Halfway through a plan whose move was shown, one press is enough.
    board.press("hint")
    expect(page.locator("#hint-move")).to_be_visible()
    page.get_by_role("button", name="Play it").dblclick()
    assert board.settle().position == str(position_after(WIN[:28]))
    assert Game.objects.get().hints == 2


def test_a_hint_on_a_new_deal_stores_the_game_and_shows_its_move_on_request(page):
    board = CoachedBoard(page).open(f"/deal/{easy_entry().deal}/").press("hint")
    page.get_by_role("button", name="Show the move").click()
    expect(board.marks).not_to_have_count(0)
    expect(page.get_by_role("button", name="Play it")).to_be_focused()
    expect(page).to_have_url(Game.objects.get().get_absolute_url())
    page.keyboard.press("Escape")
    expect(page.locator("[data-mark], [data-goal-card], .move-arrow, [data-hint]")).to_have_count(0)


def test_play_goes_on_while_it_thinks_and_a_late_answer_is_never_shown(page):
    announce_worker("hints")
    # Now, since a request that is held meanwhile could time out.
    warm_up()
    board, held = CoachedBoard(page).resume(WIN[:100]), []
    board.press("hint")
    expect(board.hint("thinking")).to_be_visible()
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


def test_a_lost_position_leads_back_in_one_step(phone, ample_time):
    announce_worker("hints")
    board = CoachedBoard(phone, touch=True).resume(blundered()).press("hint")
    expect(board.hint("lost")).to_contain_text("proven lost. The A♦ can never move")
    work("hints")
    expect(board.hint("lost")).not_to_have_attribute("data-may-change", "")
    expect(phone.locator('[data-trap="trapped"]')).to_have_attribute("data-card", "AD")
    expect(phone.locator('[data-trap="trapped"]')).to_have_css("outline-style", "solid")
    expect(phone.locator('[data-trap="taker"]').first).to_have_css("outline-style", "dashed")
    expect(phone.get_by_role("button", name=BACK)).to_be_in_viewport(ratio=1)
    assert violations(phone) == []
    assert covered(phone, "can never move") == []
    phone.get_by_role("button", name=BACK).tap()
    assert board.settle().position == str(position_after(WIN[: BLUNDERS["build"][0]]))
    expect(board.coach).to_be_empty()
    expect(phone.locator("[data-trap]")).to_have_count(0)


def test_an_unproven_move_is_called_so_and_stays_marked_until_the_game_is_given_up(page):
    knowledge.store_unknown(position_after(WIN[:30]), limits.HINT_SECONDS)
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
    expect(board.hint("no-worker")).to_contain_text("which is not running")
    page.keyboard.press("Escape")
    expect(board.coach).to_be_empty()
    assert board.play([WIN[30]]).settle().seq == 31


def test_a_tab_that_has_fallen_behind_is_told_and_can_catch_up(page, new_page):
    board = CoachedBoard(page).resume(WIN[:30])
    CoachedBoard(new_page(storage_state={"cookies": page.context.cookies()})).open(page.url).play(
        [WIN[30]]
    ).settle()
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
        board.choose_warnings("light")
        expect(light).to_have_text("Winnable")
        board.play(blunder)
        expect(light).to_have_text("Lost")
        assert violations(page) == []
        board.play("undo")
        expect(light).to_have_text("Winnable")
    Finding.objects.all().delete()
    Plan.objects.all().delete()
    knowledge.store_unknown(position_after(WIN[: played + 1]), limits.HINT_SECONDS)
    board.play([WIN[played]])
    expect(light).to_have_text("Unknown")
    assert Game.objects.get().hints == 1
    knowledge.store_win(position_after(WIN[: played + 1]), parse_moves(" ".join(WIN[played + 1 :])))
    expect(board.press("hint").hint("winnable")).to_be_visible()
    expect(light).to_have_text("Winnable")


def test_hints_work_without_javascript(new_page):
    page = new_page(java_script_enabled=False)
    board = CoachedBoard(page).open(f"/deal/{easy_entry().deal}/").press("hint")
    expect(board.hint("winnable").locator("#hint-move")).to_be_visible()
    expect(board.marks).not_to_have_count(0)
