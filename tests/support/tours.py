"""Tours of the board's real states. Each yields a selector for what the player must then see.

No step reads the page's words, so the tours run in any language.
"""

from django.test import Client

from accounts.models import User
from drivers.board import COMMANDS, Board
from drivers.coaching import BLUNDERS, WIN, announce_worker, dead_end, work
from drivers.stored_games import store_game
from drivers.table import post
from drivers.vectors import winning_moves
from games.guide.first_steps import FIRST_STEPS
from games.puzzles.shipped import shipped_puzzles
from tests.support.board_games import dealt_as, open_stored
from tests.support.coached_board import CoachedBoard

# Long piles are the first to reach a message.
LONG_PILES = dealt_as(a=15, i=11, e=15, m=11)


def first_visit(page):
    board = Board(page).open("/")
    yield "#tips [data-at=foundations]"
    board.press("next-tip")
    yield "#tips [data-at=needed]"
    board.press("next-tip").press("next-tip")
    yield "#tips [data-at=reshuffle]"


def playing(page):
    board = open_stored(page, "r", position=LONG_PILES)
    yield ".status"
    board.press("preview")
    yield "#preview-note"
    board.press("preview").press("pause")
    yield "#paused"
    for key, panel in {"m": "#menu", "n": "#new-game", "?": "#help"}.items():
        page.keyboard.press(key)
        yield panel
        page.keyboard.press("Escape")
    board.press("resign")
    yield "#give-up"


def in_trouble(page):
    board = open_stored(page, "r", position=LONG_PILES)
    other_device = {
        name: page.locator(f"#move-form [name={name}]").input_value()
        for name in ("csrfmiddlewaretoken", "player")
    }
    page.request.post(page.url + "commands/", form=other_device | {"seq": board.seq, "move": "r"})
    board.play("restart").settle()
    yield "#notice"
    page.route(COMMANDS, lambda route: route.abort())
    board.play("r")
    yield "#connection"
    page.route(COMMANDS, lambda route: route.fulfill(status=403))
    yield "#locked-out"


def helped(page):
    board = open_stored(page, winning_moves()[:2])
    yield ".keep-going"
    board.press("hint")
    yield "#coach [data-hint=winnable]"


def winning(page):
    board = open_stored(page, winning_moves()[:-7])
    yield ".finish"
    page.keyboard.press("p")
    yield "#notice"
    board.press("finish").settle()
    yield "#ending"


def warned(page):
    played, blunder = BLUNDERS["build"]
    CoachedBoard(page).resume(WIN[:played]).choose_warnings("always").play(blunder)
    yield "#coach [data-warning]"


def losing(page):
    announce_worker("hints")
    # The page's later questions go unanswered, so the button waits for as long as it is looked at.
    page.route("**/rescue/", lambda route: route.request.method == "POST" and route.continue_())
    with page.expect_response("**/rescue/"):
        board = CoachedBoard(page).resume(dead_end())
    yield ".stuck [data-action=rescue]:disabled"
    work("hints")
    page.reload()
    yield ".stuck [data-action=rescue]:enabled"
    board.press("rescue")
    yield "#coach [data-hint=winnable]"
    board.press("redo").settle()
    page.locator(".stuck [value=resign]").click()
    yield "#ending"


def competing(page):
    Board(page).open("/daily/").press("dismiss-tips")
    yield ".facts a"
    sender, user = Client(), User.objects.create_user("sender")
    sender.force_login(user)
    won = store_game(user.player_id, winning_moves())
    post(sender, f"/games/{won.id}/challenge/", {"name": "Luna"})
    page.goto(won.challenge.get_absolute_url())
    page.locator("main form .primary").click()
    yield "#target"


def practising(page):
    lesson = next(step for step in FIRST_STEPS if step.key == "run")
    board = Board(page).open(f"/learn/{lesson.key}/")
    board.play(lesson.solution.split()[:1]).settle()
    yield ".goal:not([hidden])"
    puzzle = shipped_puzzles()["d07e09c7c0"]
    board.open(f"/puzzles/{puzzle.id}/")
    yield ".goal:not([hidden])"
    board.play(puzzle.obvious).settle()
    yield ".objection"


TOURS = [first_visit, playing, in_trouble, helped, winning, warned, losing, competing, practising]
