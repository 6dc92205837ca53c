"""Nothing covers or cuts anything, in any state of the board, size of window or language.

Each tour brings real states about, and yields a selector for what the player must then see. No step reads the
page's words, so the tours run in every language that LANGUAGES names.
"""

import pytest
from django.test import Client
from playwright.sync_api import expect

from accounts.models import User
from drivers.board import COMMANDS, Board
from drivers.coaching import BLUNDERS, WIN, announce_worker, dead_end, work
from drivers.stored_games import store_game
from drivers.table import post
from drivers.vectors import winning_moves
from games.guide.first_steps import FIRST_STEPS
from games.puzzles.shipped import shipped_puzzles
from tests.support.board_games import dealt_as, logged, open_stored
from tests.support.coached_board import CoachedBoard
from tests.support.hit_test import DEVICES, WINDOWS, covered, cut

LANGUAGES = ["en"]

# Long piles are the first to reach a message.
LONG_PILES = dealt_as(a=15, i=11, e=15, m=11)
PANEL_WINDOWS = [(320, 568), (667, 375), (1024, 650)]
PANELS = ("#menu", "#new-game", "#help", "#give-up", "#ending")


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
MIRRORED_ROWS = [(*window, "rows") for window in WINDOWS[::3]]


def faults_with(page, showing):
    if showing in PANELS:
        return cut(page, showing, PANEL_WINDOWS)
    return covered(page, windows=WINDOWS + DEVICES + MIRRORED_ROWS, showing=showing)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("tour", TOURS)
def test_nothing_covers_or_cuts_anything(new_page, tour, language):
    page, faults = new_page(reduced_motion="reduce", locale=language), []
    for showing in tour(page):
        expect(page.locator(showing), showing).to_be_visible()
        faults += [f"{showing}, {fault}" for fault in faults_with(page, showing)]
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_navigation_can_be_reached_whole_on_a_page_and_in_a_review(new_page, language):
    page = new_page(reduced_motion="reduce", locale=language)
    review = open_stored(page).page.url + "replay/"
    for address, header, narrowest in [("/stats/", ".site-header", 928), (review, ".replay-bar", 1344)]:
        page.goto(address)
        assert cut(page, header, [(320, 568), (narrowest, 650)]) == []
        expect(page.locator(".site-nav a:visible")).to_have_count(8)
        page.set_viewport_size({"width": 320, "height": 568})
        page.locator(".nav-button").click()
        assert cut(page, ".site-nav", [(320, 568), (667, 230)]) == []
        expect(page.locator(".site-nav a:visible")).to_have_count(8)


def test_the_checks_notice_a_covered_control_and_cut_words(new_page):
    page = open_stored(new_page(reduced_motion="reduce")).page
    page.evaluate("""() => {
        Object.assign(document.querySelector(".counters").style, {gridArea: "tools", alignSelf: "center"});
        Object.assign(document.querySelector(".facts").style, {width: "1em", whiteSpace: "nowrap"});
    }""")
    faults = " ".join(covered(page, windows=[(1440, 900)]))
    assert "Undo" in faults
    assert "Deal 1 is cut" in faults


def test_the_most_pressing_message_has_the_place_to_itself(page):
    Board(page).open()
    page.evaluate("document.querySelector('#locked-out').hidden = false")
    page.get_by_role("link", name="Log in and return").click(trial=True)
    expect(page.locator('[data-action="next-tip"]')).to_be_hidden()


def test_the_open_menu_has_the_focus_and_keeps_taps_and_keys_from_the_table(phone):
    board, menu = Board(phone, touch=True).open(), phone.get_by_role("dialog", name="Menu")
    board.spot("c").focus()
    phone.keyboard.press("m")
    expect(menu.get_by_role("button", name="New game")).to_be_focused()
    for key in ("r", "Shift+Tab", "Tab"):
        phone.keyboard.press(key)
    expect(menu.get_by_role("button", name="New game")).to_be_focused()
    board.tap('[data-action="reshuffle"]')
    expect(menu).to_be_hidden()
    expect(board.spot("c")).to_be_focused()
    board.play("g+").settle()
    assert logged() == ["g+"]
