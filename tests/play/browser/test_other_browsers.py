"""Firefox and WebKit: a game is played with the mouse, and screenshots show that the board is drawn."""

import os
from contextlib import ExitStack
from statistics import median
from uuid import UUID

import pytest
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By

from drivers.board import CONTROLS, selector
from drivers.other_browsers import BROWSERS, NotInstalledError, resize, screenshot
from drivers.stored_games import store_game
from drivers.vectors import winning_moves
from drivers.waiting import wait_for
from games.models import Game
from games.rules import deal, parse_moves, positions_along
from games.ui.table import spots_of

WIN = winning_moves(1)
MOVES = parse_moves(" ".join(WIN))
POSITIONS = list(positions_along(deal(1), MOVES))

BOXES = """
return [...document.querySelectorAll(arguments[0])]
    .filter((each) => each.checkVisibility({opacityProperty: true, visibilityProperty: true}))
    .map((each) => {
        const {left, top, right, bottom} = each.getBoundingClientRect();
        const {action, card} = each.closest("[data-action], [data-card]").dataset;
        return [action ?? card, [left, top, right, bottom].map(Math.round)];
    });
"""
IS_ON_TOP = """
const {x, y, width, height} = arguments[0].getBoundingClientRect();
return arguments[0].contains(document.elementFromPoint(x + width / 2, y + height / 2));
"""
WATCH_ERRORS = """
window.errors = [];
addEventListener("error", (event) => errors.push(event.message));
addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
"""
SPOIL = """
document.querySelector("[data-action=menu] .icon").style.stroke = "none";
for (const card of document.querySelectorAll("[data-card]")) {
    Object.assign(card.style, {boxShadow: "none", border: "none", backgroundImage: "none"});
}
"""


@pytest.fixture(scope="module", params=BROWSERS)
def running_browser(request):
    with ExitStack() as stack:
        try:
            browser = stack.enter_context(BROWSERS[request.param]())
        except NotInstalledError as error:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(str(error))
        yield browser


@pytest.fixture
def window(running_browser, live_server, transactional_db):
    resize(running_browser, 1440, 900)
    running_browser.get(f"{live_server.url}/deal/1/")
    yield running_browser
    running_browser.delete_all_cookies()
    running_browser.get("about:blank")


def find(window, css):
    return window.find_element(By.CSS_SELECTOR, css)


def not_drawn(window):
    """Judged by differences in grey alone, so that it holds for any colours and layout."""
    picture = screenshot(window).convert("L")

    def is_blank(box):
        darkest, lightest = picture.crop(box).getextrema()
        return lightest - darkest < 40

    def has_top_edge(box):
        left, top, right, _ = box
        columns = range(left + (right - left) // 5, right - (right - left) // 5)
        above, *between, below = (
            median(picture.getpixel((x, top + offset)) for x in columns) for offset in range(-3, 4)
        )
        return min(between) <= min(above, below) - 12

    marks = window.execute_script(BOXES, "[data-action] .icon, [data-rank]")
    cards = window.execute_script(BOXES, "[data-pile] > [data-card]:not(:first-child)")
    assert "menu" in dict(marks)
    assert len(cards) == 80
    return {
        "icons and ranks": [name for name, box in marks if is_blank(box)],
        "edges": [name for name, box in cards if not has_top_edge(box)],
    }


def once_painted(window, is_expected):
    """Images and frames may come after the page says that it is at rest, so look a few times."""
    for _ in range(5):
        if is_expected(missed := not_drawn(window)):
            break
    return missed


def test_every_icon_rank_and_edge_between_cards_is_drawn(window):
    for size in [(1440, 900), (600, 900)]:
        resize(window, *size)
        missed = once_painted(window, lambda missed: not any(missed.values()))
        assert missed == {"icons and ranks": [], "edges": []}, size
    window.execute_script(SPOIL)
    missed = once_painted(window, lambda missed: missed["icons and ranks"] == ["menu"])
    assert missed["icons and ranks"] == ["menu"]
    assert len(missed["edges"]) > 40


def press(window, command):
    find(window, f'[data-action="{CONTROLS[command]}"]').click()


def play(window, first, last):
    """These moves of the win. Every third is dragged."""
    for index in range(first, last):
        if WIN[index] == "r":
            press(window, "r")
            continue
        source, target = (find(window, selector(spot)) for spot in spots_of(POSITIONS[index], MOVES[index]))
        mouse = ActionChains(window, duration=0)
        (mouse.click(source).click(target) if index % 3 else mouse.drag_and_drop(source, target)).perform()


def wait_until_stored(window, commands):
    def is_answered():
        assert window.execute_script("return errors") == []
        return window.execute_script('return !document.querySelector("#game[data-pending]")')

    wait_for(is_answered, "the server's answers")
    game = Game.objects.get(pk=find(window, "[data-position]").get_attribute("data-game"))
    assert [entry.command for entry in game.log.all()] == commands
    return game


def test_a_game_is_opened_reshuffled_and_won(window, live_server):
    reshuffled, ending = WIN.index("r") + 1, len(WIN) - 10
    window.execute_script(WATCH_ERRORS)
    play(window, 0, reshuffled)
    press(window, "undo")
    wait_until_stored(window, [*WIN[:reshuffled], "undo"])
    find(window, '[data-action="menu"]').click()
    assert window.execute_script(IS_ON_TOP, find(window, '#menu:popover-open a[href="/stats/"]'))

    # The middle of the game is more of the same, and these browsers are slow to drive.
    player = UUID(find(window, "[name=player]").get_attribute("value"))
    window.get(live_server.url + store_game(player, WIN[:ending]).get_absolute_url())
    window.execute_script(WATCH_ERRORS)
    play(window, ending, len(WIN))
    assert wait_until_stored(window, WIN).status == "won"
    wait_for(lambda: find(window, "#ending-title").text == "You won!", "the ending panel", 60)
