"""Lessons, puzzles and a player's own mistakes, in a browser."""

from playwright.sync_api import expect

from drivers.board import Board
from drivers.coaching import announce_worker, blundered, work
from games.guide.first_steps import load_first_steps
from games.models import Game, Slip
from games.puzzles.ratings import NEW_PLAYER
from games.puzzles.shipped import id_of, shipped_puzzles
from tests.support.axe import violations
from tests.support.coached_board import CoachedBoard


def follow(page, name):
    with page.expect_navigation():
        page.get_by_role("link", name=name).click()
    expect(page.locator("#game[data-dealing]")).to_have_count(0)


def rating(page):
    return page.request.get("/stats.json").json()["rating"]


def test_a_new_visitor_takes_the_lessons_on_a_phone_and_gets_an_easy_deal(phone):
    board = Board(phone, touch=True).open("/")
    link = "Learn how"
    for step in load_first_steps():
        follow(phone, link)
        expect(phone.locator(".goal")).to_have_text(step.goal)
        expect(phone.locator(".goal")).to_have_css("opacity", "1")
        expect(phone.locator("#move-count")).to_have_text("0")
        board.play(step.solution).settle()
        expect(phone.locator("#ending")).to_contain_text(step.why_it_wins)
        link = "Next lesson"
    follow(phone, "Play an easy deal")
    expect(phone.locator(".facts")).to_contain_text("Proven winnable")
    assert not Game.objects.exists()


def test_fail_a_puzzle_read_why_and_solve_the_next(page):
    puzzle = shipped_puzzles()["d07e09c7c0"]
    board = Board(page).open(f"/puzzles/{puzzle.id}/").play(puzzle.obvious).settle()
    expect(page.locator(".objection")).to_contain_text("can never move")
    expect(page.locator('[data-trap="trapped"]:last-child')).to_have_attribute("data-card", "JS")
    assert violations(page) == []
    after_failing = rating(page)
    assert after_failing < NEW_PLAYER

    page.get_by_role("button", name="Try again").click()
    assert board.settle().position == puzzle.position
    expect(page.locator("[data-trap]")).to_have_count(0)
    board.press("hint")
    expect(page.locator("#coach")).to_contain_text("Q♠ onto K♠")
    board.play(puzzle.line).settle()

    page.get_by_role("button", name="Close").click()
    follow(page, "Next puzzle")
    board.play(shipped_puzzles()[id_of(board.position)].line).settle()
    assert rating(page) > after_failing
    expect(page.locator("#ending")).to_contain_text(f"Your rating is now {rating(page)}")


def test_lose_a_game_and_meet_its_slip_as_a_puzzle(page):
    announce_worker("reviews")
    board = CoachedBoard(page).resume(blundered("reshuffle")).give_up()
    work("reviews")
    assert Slip.objects.exists()
    board.open("/").press("dismiss-tips")
    follow(page, "due for practice")
    slip = Slip.objects.get(position=board.position)

    board.play([slip.played]).settle()
    expect(page.locator(".objection")).to_contain_text("the move you played in the game")
    page.get_by_role("button", name="Try again").click()
    board.settle().play(slip.better).settle()
    expect(page.locator("#ending")).to_contain_text("This one will come back in a few days.")
    assert Game.objects.count() == 1
