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
from games.guide.lessons import load_lessons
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
        page.get_by_role("button", name="Review", exact=True).click()
        expect(page.get_by_role("progressbar", name="Reviewing your game")).to_be_visible()
        assert violations(page) == []
        worker.open_gate()
        expect(page.get_by_role("heading", name=f"Move {played + 1} lost the game")).to_be_visible()

    verdict = page.locator(".review-part", has_text="lost the game")
    verdict.get_by_role("link", name="You played").click()
    Viewer(page).expect_position(position_after(WIN[:played]))
    expect(page.locator("#chances .chart-line")).to_be_visible()
    expect(page.locator("[data-stretches] > *")).to_have_count(2)
    expect(page.locator("[data-turning] > *")).not_to_have_count(0)
    verdict.get_by_role("button", name="Show the win").click()
    expect(page.get_by_role("link", name="This wins")).to_be_visible()
    assert violations(page) == []

    page.get_by_role("button", name="Explore from here").click()
    page.get_by_role("button", name="Play on as practice").click()
    expect(page.locator("#game .facts")).to_contain_text("Practice")
    page.wait_for_load_state()
    assert board.position == str(position_after(WIN[:played]))
    board.play(WIN[played:]).settle()
    expect(page.get_by_role("heading", name="You won!")).to_be_visible()
    assert sorted(Game.objects.values_list("status", "is_practice")) == [("given-up", False), ("won", True)]


def test_a_phone_shows_a_reviews_news_and_its_reason_beside_the_trapped_cards(phone):
    # Here the trapped card is the one that moved, so it is still in the air when it is marked.
    lesson = next(lesson for lesson in load_lessons() if lesson.key == "look-ahead")
    trapped = phone.locator(f'[data-pile="{lesson.mistake[1]}"] > [data-trap="trapped"]:last-child')
    moves = [*lesson.opening.split(), lesson.mistake]
    announce_worker("reviews")
    board = CoachedBoard(phone, touch=True).resume([*moves, "restart", "resign"], deal=lesson.deal)
    board.page.get_by_role("button", name="Review", exact=True).tap()
    expect(phone.get_by_role("link", name="Reviewing your game")).to_be_in_viewport()
    work("reviews")
    news = phone.get_by_role("link", name=f"Move {len(moves)} lost the game")
    expect(news).to_be_in_viewport()
    Viewer(phone).expect_position(lesson.position)
    expect(phone.locator(".replay-note", has_text="You played")).to_be_in_viewport()
    news.tap()
    expect(phone.locator(f'.chances-slip [data-step="{len(moves) - 1}"]')).to_be_in_viewport()

    phone.get_by_role("link", name="Why it is lost").tap()
    expect(trapped).to_be_in_viewport()
    expect(phone.locator(".replay-note", has_text="can never move")).to_be_in_viewport(ratio=0.99)
    assert violations(phone) == []
    Viewer(phone).go("previous")
    expect(phone.locator("[data-trap], .replay-note:visible")).to_have_count(0)

    # The final line lacks the reviewed moves, so it has no chances and a link leads back.
    phone.get_by_role("link", name="Final line").tap()
    expect(phone.locator(".replay[data-ready]")).to_have_attribute("data-shown", "final")
    expect(phone.locator("#chances")).to_be_hidden()
    phone.get_by_role("link", name="Why it is lost").tap()
    expect(trapped).to_be_visible()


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
