"""Nothing covers anything, in any state of the board and any size of window."""

import pytest
from playwright.sync_api import expect

from drivers.board import COMMANDS, Board
from drivers.vectors import winning_moves
from tests.support.board_games import dealt_as, logged, open_stored
from tests.support.hit_test import WINDOWS, covered

LONG_PILES = dealt_as(a=15, i=11, e=15, m=11)
DEAD_END = "r r r e- i- db ln jf gj gf"
QUESTION = """<div class="message">
  <p>The nine of diamonds is buried under both cards that could take it. One move frees it, and every other
  move loses the game. Which is it?</p>
  <div class="actions">
    <button class="button small">Show me</button><button class="button small">Skip</button>
  </div>
</div>"""


def tips(page, turns):
    board = Board(page).open()
    for _ in range(turns):
        board.press("next-tip")


def offline(page):
    board = open_stored(page, "r", position=LONG_PILES)
    page.route(COMMANDS, lambda route: route.abort())
    board.play("r")


def run_script(page, script, *arguments):
    """With long piles, which are the first to reach a message."""
    open_stored(page, "r", position=LONG_PILES)
    page.evaluate(script, *arguments)


def reveal(page, selector):
    run_script(page, "(selector) => { document.querySelector(selector).hidden = false; }", selector)


def speak(page, selector, html):
    """Put in a message that would take a solver, or another feature, to bring about."""
    run_script(page, "([at, html]) => { document.querySelector(at).innerHTML = html; }", [selector, html])


# How to reach each state, and words that must then be on show.
STATES = {
    "playing": (lambda page: open_stored(page, "r", position=LONG_PILES), "Deal 1"),
    "tips": (lambda page: tips(page, 0), "Bring every card home"),
    "the tip with a switch": (lambda page: tips(page, 1), "One-tap play"),
    "a notice": (lambda page: open_stored(page, "r").press("preview"), "Deal 1"),
    "offline": (offline, "offline"),
    "locked out": (lambda page: reveal(page, "#locked-out"), "Log in and return"),
    "keep going": (lambda page: reveal(page, ".keep-going"), "Keep going"),
    "a hint with buttons": (lambda page: speak(page, "#coach", QUESTION.replace("message", "hint")), "Skip"),
    "finish": (lambda page: open_stored(page, winning_moves()[:-7]), "Finish"),
    "a notice beside finish": (
        lambda page: open_stored(page, winning_moves()[:-7]).page.keyboard.press("p"),
        "no reshuffle left",
    ),
    "stuck": (lambda page: open_stored(page, DEAD_END), "No moves left"),
}


@pytest.mark.parametrize("state", STATES)
def test_nothing_covers_anything(new_page, state):
    page, (reach, words) = new_page(reduced_motion="reduce"), STATES[state]
    reach(page)
    expect(page.locator("#game")).to_contain_text(words)
    assert not (faults := covered(page, words)), faults
    # The other arrangements, all at once.
    page.locator("#game").evaluate("({dataset}) => Object.assign(dataset, {layout: 'rows', leftHanded: ''})")
    assert not (faults := covered(page, words, WINDOWS[::3])), faults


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
