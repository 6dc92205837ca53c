"""Nothing covers or cuts anything, in any state of the board, size of window or language."""

import pytest
from playwright.sync_api import expect

from drivers.board import Board
from tests.support.board_games import logged, open_stored
from tests.support.hit_test import DEVICES, WINDOWS, covered, cut
from tests.support.tours import TOURS

# French is the longest, in its labels and in all.
LANGUAGES = ["en", "fr"]

PANEL_WINDOWS = [(320, 568), (667, 375), (1024, 650)]
PANELS = ("#menu", "#new-game", "#help", "#give-up", "#ending")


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
    review = open_stored(page, "g+ resign", elapsed_ms=754_000).page.url + "replay/"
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
