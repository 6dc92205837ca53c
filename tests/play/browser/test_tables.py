"""Felts, decks, themes, sounds and letters: each is legible, and fetched only by those who use it."""

import re

from playwright.sync_api import expect

from drivers.board import Board
from tests.support.colours import style, too_faint, variables

# Every burst of noise and every tone that is started, and the audio itself.
LISTEN = """
window.heard = [];
for (const kind of [AudioBufferSourceNode, OscillatorNode]) {
    kind.prototype.start = function () { heard.push(kind.name); window.audio = this.context; };
}"""


def watch_optional_files(page):
    fetched = set()
    optional = re.compile(r"/(?:tables|sounds)/([\w/]+\.\w+)|fonts/(inter-more)")
    page.on("request", lambda request: fetched.update(filter(None, *optional.findall(request.url) or [()])))
    return fetched


def test_a_felt_and_a_deck_show_at_once_are_kept_and_cost_others_nothing(page):
    fetched = watch_optional_files(page)
    Board(page).open().play("g+").settle()
    page.goto("/preferences/")
    assert fetched == set()

    page.get_by_label("Green", exact=True).check()
    page.get_by_label("Traditional").check()
    expect(page.locator("html")).to_have_css("background-color", "rgb(11, 38, 22)")
    with page.expect_navigation():
        page.get_by_role("button", name="Save preferences").click()
    board = Board(page).open("/").play("ie").settle()
    expect(page.locator("html")).to_have_css("background-color", "rgb(11, 38, 22)")
    pips = (
        board.spot("g")
        .locator(".card")
        .last.evaluate(
            "(card) => [card.dataset.card, getComputedStyle(card, '::after').maskImage, card.className]"
        )
    )
    assert (pips[0], pips[2]) == ("6C", "card clubs r6")
    assert "traditional/clubs.svg" in pips[1]
    assert {name for name in fetched if name.endswith(".css")} == {"green.css", "traditional.css"}

    for letters, is_fetched in [("Français, Español", False), ("Łódź „œuvre”", True)]:
        page.evaluate("(text) => document.fonts.load('1em Inter', text).then(Boolean)", letters)
        faces = page.evaluate("[...document.fonts].filter(({status}) => status === 'loaded').length")
        assert faces == 1 + is_fetched


def test_every_table_is_legible(page):
    page.goto("/preferences/", wait_until="load")
    for felt in ("Green", "Blue", "Wine red"):
        page.get_by_label(felt, exact=True).check()
    for link in page.locator("link[data-choice]:not([disabled])").element_handles():
        page.wait_for_function("(link) => link.sheet", arg=link)
    words, inks = variables("text muted gold good bad info"), variables("ink ink-red ink-blue ink-green")
    grounds = set()
    for theme, least in [("light", 4.5), ("contrast", 7), ("dark", 4.5)]:
        for felt in ("teal", "green", "blue", "wine"):
            page.evaluate(
                "(look) => Object.assign(document.documentElement.dataset, look)",
                {"theme": theme, "felt": felt},
            )
            grounds.add(style(page.locator("html"), "backgroundColor"))
            faint = (
                too_faint(page, words, variables("table table-middle night raised deep"), least)
                | too_faint(page, variables("text muted gold"), variables("table-edge"), least)
                | too_faint(page, variables("on-fill"), variables("fill"), least)
                | too_faint(page, variables("target mark violet"), variables("table night"), 3)
                | too_faint(page, inks, variables("paper paper-buried tint-needed"), least)
            )
            assert faint == {}, (theme, felt)
    assert len(grounds) == 9


def test_cards_are_silent_until_asked_then_rustle_and_go_on_after_an_interruption(page):
    page.add_init_script(LISTEN)
    board = Board(page).open().play("g+").settle()
    assert page.evaluate("heard") == []
    board.press("menu").page.get_by_role("switch", name="Sound").click()
    page.keyboard.press("Escape")
    board.play("ie")
    page.wait_for_function("() => heard.length")
    assert set(page.evaluate("heard")) == {"AudioBufferSourceNode"}

    page.evaluate("audio.suspend()")
    board.tap("a")
    page.wait_for_function("() => audio.state === 'running'")
