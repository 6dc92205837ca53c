"""Lessons, puzzles and a player's own mistakes, in a browser."""

from playwright.sync_api import expect

from drivers.board import Board
from drivers.coaching import announce_worker, blundered, work
from games.guide.first_steps import FIRST_STEPS
from games.models import Game, Slip
from games.puzzles.ratings import NEW_PLAYER
from games.puzzles.shipped import id_of, shipped_puzzles
from tests.support.axe import violations
from tests.support.coached_board import CoachedBoard
from tests.support.hit_test import covered


def follow(page, name, within="body"):
    with page.expect_navigation():
        page.locator(within).get_by_role("link", name=name).click()
    expect(page.locator("#game[data-dealing]")).to_have_count(0)


def rating(page):
    return page.request.get("/stats.json").json()["rating"]


def test_a_new_visitor_takes_the_lessons_on_a_phone_and_gets_a_gentle_deal(phone):
    board = Board(phone, touch=True).open("/")
    link = "Learn how"
    for step in FIRST_STEPS:
        follow(phone, link)
        expect(phone.locator(".goal")).to_have_text(str(step.goal))
        expect(phone.locator(".goal")).to_have_css("opacity", "1")
        expect(phone.locator("#move-count")).to_have_text("0")
        first, *rest = step.solution.split()
        board.play([first]).settle()
        if step.key == "run":
            expect(phone.locator(".keep-going")).to_be_visible()
            assert covered(phone, str(step.goal), [(390, 664), (667, 375)]) == []
        board.play(rest).settle()
        expect(phone.locator(".moon")).to_have_count(0)
        expect(phone.locator("#ending")).to_contain_text(str(step.why_it_wins))
        link = "Next lesson"
    follow(phone, "Play a gentle deal")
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

    page.get_by_role("button", name="Try again").press("Enter")
    assert board.settle().position == puzzle.position
    expect(page.locator("#board :is(.pile, .foundation):focus")).to_have_count(1)
    expect(page.locator("[data-trap]")).to_have_count(0)
    board.press("hint")
    expect(page.locator("#coach")).to_contain_text("Q♠ onto K♠")
    board.play(puzzle.line.split()[: puzzle.length]).settle()

    page.get_by_role("button", name="Close").click()
    follow(page, "Next puzzle")
    skipped = board.position
    with page.expect_navigation():
        page.get_by_role("button", name="Skip").click()
    expect(page.locator("#game[data-dealing]")).to_have_count(0)
    assert board.position != skipped

    board.press("hint")
    expect(page.locator("#hint-cost")).to_be_visible()
    puzzle = shipped_puzzles()[id_of(board.position)]
    board.play(puzzle.line.split()[: puzzle.length]).settle()
    expect(page.locator("#ending")).to_contain_text(f"your rating by +{rating(page) - after_failing}.")
    follow(page, "Practice", within="#ending")
    assert violations(page) == []


def test_a_workers_verdict_reaches_the_board_unasked(page):
    announce_worker("hints")
    Board(page).open("/puzzles/30d6437c2d/").play("co c+ o+ o+ r").settle()
    work("hints")
    expect(page.locator(".objection")).to_contain_text("end up trapped")


def test_lose_a_game_and_practise_its_mistake(page):
    announce_worker("reviews")
    board = CoachedBoard(page).resume(blundered("reshuffle")).give_up()
    work("reviews")
    assert Slip.objects.exists()
    page.goto("/practice/")
    follow(page, "Find a better move")
    slip = Slip.objects.get(position=board.position)

    board.play([slip.played]).settle()
    expect(page.locator(".objection")).to_contain_text("the move you played in the game")
    page.get_by_role("button", name="Try again").click()
    board.settle().play(slip.better).settle()
    expect(page.locator("#ending")).to_contain_text("This one will come back in a few days.")
    assert Game.objects.count() == 1
