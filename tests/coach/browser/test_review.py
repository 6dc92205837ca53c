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
from games.coach import limits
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
        # On a busy machine a review rests, up to its own limit.
        heading = page.get_by_role("heading", name=f"Move {played + 1} lost the game")
        expect(heading).to_be_visible(timeout=1000 * (limits.LONGEST_REVIEW_SECONDS + 30))

    Viewer(page).expect_position(position_after(WIN[:played]))
    expect(page.locator("#chances .chart-line")).to_be_visible()
    expect(page.locator("[data-stretches] > *")).to_have_count(2)
    expect(page.locator(".move-arrow.loses")).to_have_count(1)
    expect(page.locator(".move-list [aria-current]")).to_be_in_viewport()
    assert violations(page) == []

    page.locator('[data-action="retry"]:visible').click()
    expect(page.locator("#game .facts")).to_contain_text("Practice")
    page.wait_for_load_state()
    assert board.position == str(position_after(WIN[:played]))
    board.play(WIN[played:]).settle()
    expect(page.get_by_role("heading", name="You won!")).to_be_visible()
    assert sorted(Game.objects.values_list("status", "is_practice")) == [("given-up", False), ("won", True)]


def test_a_phone_has_the_whole_story_on_its_first_screen_and_plays_the_better_line_out(phone):
    lesson = next(lesson for lesson in load_lessons() if lesson.key == "look-ahead")
    trapped = phone.locator(f'[data-pile="{lesson.mistake[0]}"] > [data-trap="trapped"]:last-child')
    moves = [*lesson.opening.split(), lesson.mistake]
    announce_worker("reviews")
    board = CoachedBoard(phone, touch=True).resume([*moves, "restart", "resign"], deal=lesson.deal)
    board.page.get_by_role("button", name="Review", exact=True).tap()
    expect(phone.get_by_role("heading", name="Reviewing your game")).to_be_in_viewport()
    work("reviews")
    heading = phone.get_by_role("link", name=f"Move {len(moves)} lost the game").first
    for part in (heading, trapped, phone.locator('[data-action="retry"]:visible')):
        expect(part).to_be_in_viewport(ratio=0.99)
    Viewer(phone).expect_position(lesson.position)
    assert violations(phone) == []

    phone.set_viewport_size({"width": 320, "height": 568})
    upper, lower = (phone.locator(f'[data-pile="{pile}"]').bounding_box() for pile in "ai")
    assert abs(lower["x"] - upper["x"]) < upper["width"], "the piles stay in two rows"
    phone.set_viewport_size({"width": 390, "height": 664})

    phone.get_by_role("link", name="Watch").tap()
    expect(phone.locator(".review[data-playing]")).to_be_visible()
    expect(phone.locator("[data-trap], .move-arrow")).to_have_count(0)
    phone.get_by_role("link", name="Watch").tap()
    Viewer(phone).expect_position(lesson.position)
    expect(trapped).to_be_visible()

    # The final line lacks the reviewed moves, so it has no chances and a link leads back.
    phone.get_by_role("link", name="Last try").tap()
    expect(phone.locator(".replay[data-ready]")).to_have_attribute("data-shown", "final")
    expect(phone.locator("#chances")).to_be_hidden()
    heading.tap()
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
