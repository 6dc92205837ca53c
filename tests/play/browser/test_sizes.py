"""Every rank and suit can be read, and every pile hit, on every screen."""

import pytest
from playwright.sync_api import expect

from drivers.board import Board
from tests.support.board_games import dealt_as, logged, open_stored

VIEWPORTS = [(1440, 900), (1366, 650), (1180, 820), (820, 1180), (390, 664), (360, 640), (844, 340)]

# Piles eight apart share a column in two rows.
POSITIONS = {
    "dealt": dealt_as(),
    "long at the ends": dealt_as(a=15, i=15, h=15, p=11),
    "long in the middle": dealt_as(d=15, l=15, e=15, m=1, g=11, o=0),
}

FAULTS = """() => {
    const faults = [];
    const hits = (element, x, y) => element.contains(document.elementFromPoint(x, y));
    const middle = ({x, y, width, height}) => [x + width / 2, y + height / 2];
    const ranks = document.querySelectorAll("[data-rank], .foundation > :last-child > b");
    // A rank's invisible line box stands out above its card, and would seem to cover the one beneath.
    for (const rank of ranks) rank.style.pointerEvents = "none";
    for (const rank of ranks) {
        const card = rank.parentElement;
        const name = `${card.className} ${rank.textContent}`;
        const size = parseFloat(getComputedStyle(rank).fontSize);
        if (size < 15) faults.push(`${name}: a rank of ${size}px`);
        // The index holds the rank and the suit. Figures are about 0.7 of the font size high.
        const box = rank.getBoundingClientRect();
        const [, y] = middle(box);
        for (const x of [box.left + 3, box.right - 3]) {
            const covered = [-0.34, 0.34].some((share) => !hits(card, x, y + size * share));
            if (covered) faults.push(`${name}: covered or off the screen`);
        }
    }
    const controls = ["undo", "redo", "hint", "reshuffle", "menu"].map((name) => `[data-action=${name}]`);
    for (const target of document.querySelectorAll(`[data-pile], [data-foundation], ${controls}`)) {
        const box = target.getBoundingClientRect();
        const name = target.ariaLabel ?? target.dataset.action;
        if (box.width < 39.99 || box.height < 43.99) faults.push(`${name}: ${box.width} by ${box.height}`);
        if (!hits(target, ...middle(box))) faults.push(`${name}: covered`);
        if (box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight) {
            faults.push(`${name}: off the screen`);
        }
    }
    const {scrollWidth, scrollHeight} = document.documentElement;
    if (scrollWidth > innerWidth || scrollHeight > innerHeight) faults.push("The page scrolls");
    return faults;
}"""


def switch_to_rows(board):
    board.press("menu").page.get_by_role("switch", name="Two rows").check()
    board.page.keyboard.press("Escape")


def faults_by_viewport(page):
    faults = {}
    for width, height in VIEWPORTS:
        page.set_viewport_size({"width": width, "height": height})
        faults[width, height] = page.evaluate(FAULTS)
    return {viewport: found for viewport, found in faults.items() if found}


@pytest.mark.parametrize("position", POSITIONS)
def test_with_piles_of_up_to_15_everything_is_readable_in_both_layouts(page, position):
    board = open_stored(page, position=POSITIONS[position])
    expect(page.locator("[data-rank]")).to_have_count(96)
    assert faults_by_viewport(page) == {}
    switch_to_rows(board)
    assert faults_by_viewport(page) == {}


def test_a_newcomers_pointers_cover_no_rank(new_page):
    page = Board(new_page(reduced_motion="reduce")).open().page
    expect(page.locator("#tips")).to_be_visible()
    assert faults_by_viewport(page) == {}


def test_the_piles_form_a_crescent_by_default_and_two_rows_by_choice(page):
    def tops():
        return [round(board.spot(pile).bounding_box()["y"]) for pile in "abcdefghijklmnop"]

    board = Board(page).open()
    arch = tops()
    assert arch == arch[::-1]
    assert arch[:8] == sorted(set(arch), reverse=True)
    with page.expect_response("**/preferences/"):
        switch_to_rows(board)
    page.reload()
    rows = tops()
    assert rows == [rows[0]] * 8 + [rows[8]] * 8


def test_a_pile_too_long_to_read_is_laid_out_when_held_and_still_plays(phone):
    phone.set_viewport_size({"width": 844, "height": 340})
    board = open_stored(phone, position=dealt_as(a=42), touch=True)
    x, y = board.centre("a")
    session = phone.context.new_cdp_session(phone)
    session.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]})
    cards = phone.locator("#peek .card")
    expect(cards).to_have_count(42)
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    for card in (cards.first, cards.last):
        expect(card).to_be_in_viewport(ratio=1)
        expect(card).to_have_css("font-size", "22px")
    board.play("a+").settle()
    assert logged()[1:] == ["a+"]


def test_turning_the_phone_keeps_the_game_and_the_card_in_hand(phone):
    board = Board(phone, touch=True).open().play("g+").tap("i")
    board.resize(844, 340).tap("e").settle()
    assert logged() == ["g+", "ie"]


def test_nothing_lies_under_a_notch(phone):
    phone.set_viewport_size({"width": 932, "height": 370})
    insets = {"left": 59, "right": 59, "top": 0, "bottom": 21}
    phone.context.new_cdp_session(phone).send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})
    open_stored(phone, position=POSITIONS["long at the ends"])
    boxes = phone.locator("[data-pile], [data-foundation], .tool").evaluate_all(
        "(all) => all.map((each) => each.getBoundingClientRect().toJSON())"
    )
    assert min(box["left"] for box in boxes) >= 59
    assert max(box["right"] for box in boxes) <= 932 - 59
    assert max(box["bottom"] for box in boxes) <= 370 - 21
    assert phone.evaluate(FAULTS) == []
