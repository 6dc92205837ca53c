"""Reviews and shown wins in a browser, with real workers."""

import pytest
from playwright.sync_api import expect

from drivers.coaching import (
    BLUNDERS,
    DEAL,
    WIN,
    announce_worker,
    blundered,
    position_after,
    wait_until_ready,
    work,
)
from games.models import Game
from games.rules import deal
from tests.support.axe import violations
from tests.support.coached_board import CoachedBoard
from tests.support.gated_worker import GatedWorker
from tests.support.replay_driver import Viewer

pytestmark = pytest.mark.process


def test_lose_a_game_review_it_try_again_from_the_turning_point_and_win(page, tmp_path):
    played, _ = BLUNDERS["build"]
    with GatedWorker("reviews", tmp_path) as worker:
        board = CoachedBoard(page).open(f"/deal/{DEAL}/").play(blundered()).settle().give_up()
        wait_until_ready("reviews")
        page.get_by_role("button", name="Review this game").click()
        expect(page.get_by_role("progressbar", name="Reviewing your game")).to_be_visible()
        assert violations(page) == []
        worker.open_gate()
        expect(page.get_by_role("heading", name=f"Move {played + 1} lost the game")).to_be_visible()

    Viewer(page).expect_position(position_after(WIN[:played]))
    expect(page.locator("[data-stretches] > *")).to_have_count(2)
    expect(page.locator("[data-turning] > *")).not_to_have_count(0)
    expect(page.get_by_role("link", name="You played")).to_be_visible()
    expect(page.get_by_role("link", name="This wins")).to_be_visible()
    assert violations(page) == []

    page.get_by_role("button", name="Try again from here").click()
    expect(page.locator("#game .facts")).to_contain_text("Practice")
    page.wait_for_load_state()
    assert board.position == str(position_after(WIN[:played]))
    board.play(WIN[played:]).settle()
    expect(page.get_by_role("heading", name="You won!")).to_be_visible()
    assert sorted(Game.objects.values_list("status", "is_practice")) == [("given-up", False), ("won", True)]


def test_a_phone_shows_a_reviews_news_without_scrolling(phone):
    announce_worker("reviews")
    CoachedBoard(phone, touch=True).resume([*blundered(), "resign"])
    phone.get_by_role("button", name="Review this game").tap()
    expect(phone.get_by_role("link", name="Reviewing your game")).to_be_in_viewport()
    work("reviews")
    verdict = phone.get_by_role("link", name="lost the game")
    expect(verdict).to_be_in_viewport()
    verdict.tap()
    expect(phone.get_by_role("button", name="Try again from here")).to_be_in_viewport()


def test_show_me_a_win_waits_for_the_search_then_replays_it(phone, tmp_path):
    with GatedWorker("reviews", tmp_path) as worker:
        CoachedBoard(phone, touch=True).resume(["r", "resign"])
        wait_until_ready("reviews")
        phone.get_by_role("button", name="Show me a win").tap()
        expect(phone.get_by_role("progressbar")).to_be_visible()
        assert violations(phone) == []
        worker.open_gate()
        viewer = Viewer(phone).ready()
    viewer.expect_position(deal(DEAL))
    viewer.go("last")
    expect(phone.locator("[data-card]")).to_have_count(0)
