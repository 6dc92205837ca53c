"""Clicks, taps and drags. In deal 1, g's 2♠ can go home, and i's J♣ can go on e's 10♣."""

import pytest
from playwright.sync_api import expect

from drivers.board import Board
from drivers.vectors import winning_moves
from tests.support.board_games import both_fit, endgame, logged, open_stored

# After these, the J♣ and the 10♣ under it, on e, can go down in turn.
TWO_IN_A_ROW = "g+ ie i-"


@pytest.fixture(params=["mouse", "touch"])
def touch(request):
    return request.param == "touch"


@pytest.fixture
def screen(request, touch):
    return request.getfixturevalue("phone" if touch else "page")


def targets(board):
    return board.page.locator("[data-target]").evaluate_all(
        "(spots) => spots.map(({dataset}) => dataset.pile ?? dataset.foundation)"
    )


def finger(board, *points):
    """One real touch that passes through these points."""
    session = board.page.context.new_cdp_session(board.page)
    for index, (x, y) in enumerate(points):
        kind = "touchMove" if index else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_a_tap_anywhere_on_a_pile_picks_up_its_top_card_and_shows_where_it_may_go(screen, touch):
    board = Board(screen, touch).open()
    board.tap('[data-pile="h"] [data-rank]')
    assert (board.selected, targets(board)) == ("h", ["k", "o"])
    screen.keyboard.press("Escape")
    assert (board.selected, targets(board)) == (None, [])
    board.tap('[data-pile="i"] [data-rank]').tap('[data-pile="e"] [data-rank]').settle()
    assert logged() == ["ie"]


def test_quick_taps_play_one_card_and_a_double_tap_with_no_foundation_says_so(screen, touch):
    board = open_stored(screen, TWO_IN_A_ROW, touch=touch)
    # Lifting the card just put down is no double tap.
    board.play("undo undo ie ei ie i-").settle()
    assert logged()[3:] == ["undo", "undo", "ie", "ei", "ie", "i-"]
    board.quick_taps("e", 3).settle()
    assert logged()[9:] == ["e-"]
    screen.keyboard.press("Escape")
    board.double_tap("a").expect_notice("No foundation takes the J♦").settle()
    assert logged()[10:] == []


def test_when_both_foundations_fit_the_player_chooses(screen, touch):
    board = open_stored(screen, position=both_fit("standard"), touch=touch).double_tap("a")
    board.expect_notice("Both foundations take the 7♠")
    assert (board.settle().seq, targets(board)) == (1, ["S+", "S-"])
    board.tap("S-").settle()
    assert logged()[1:] == ["a-"]


def test_classic_transfers_work_by_click_drag_and_double_click(page):
    board = open_stored(page, position=both_fit("classic")).double_tap("a")
    board.play("xs-").drag("S-", "S+").double_tap("S+").settle()
    assert logged()[1:] == ["a+", "xs-", "xs+", "xs-"]


def test_a_drop_goes_to_the_legal_target_that_the_card_overlaps_most(page):
    position = endgame("standard 3 4KKK 8AAA", "6S", "-", "AS2S7S", "8S9S7S", "3S4S6S", "5S5STSJSQSKS")
    board = open_stored(page, position=position)
    boxes = {pile: board.spot(pile).bounding_box() for pile in "cde"}
    y = boxes["c"]["y"] + 100
    between = {pile: boxes[pile]["x"] - 4 for pile in "de"}

    board.drag("a", (between["d"] - 12, y)).play("undo")
    board.drag("a", (between["d"] + 12, y)).play("undo")
    # Mostly over e, which does not take it.
    board.drag("a", (between["e"] + 25, boxes["e"]["y"] + 100)).settle()
    assert logged()[1:] == ["ac", "undo", "ad", "undo", "ad"]


def test_a_refused_drop_slides_back_with_the_servers_reason(page):
    board = Board(page).open()
    before = board.shown_piles
    with page.expect_response("**/commands/") as answer:
        board.drag("a", "c")
    assert answer.value.status == 422
    board.expect_notice("suit").settle()
    expect(page.locator(".flights .card")).to_have_count(0)
    expect(page.locator('[data-pile="a"] [data-card="JD"]')).to_have_css("opacity", "1")
    assert (board.shown_piles, board.selected, logged()) == (before, None, [])
    assert page.url.endswith("/deal/1/")


def test_escape_cancels_a_drag(page):
    board = Board(page).open().drag("i", "e", release=False)
    assert targets(board) == ["e"]
    page.keyboard.press("Escape")
    page.mouse.up()
    assert (board.settle().selected, logged()) == (None, [])


def test_a_finger_drags_a_card_and_never_scrolls_or_zooms_the_page(phone):
    board = Board(phone, touch=True).open()
    (x, y), end = board.centre("i"), board.centre("e")
    finger(board, (x, y), (x + 30, y - 60), end)
    finger(board, (200, 100), (200, 60), (200, 10))
    board.double_tap(".facts").settle()
    assert logged() == ["ie"]
    assert phone.evaluate("[scrollX, scrollY, visualViewport.scale]") == [0, 0, 1]


def test_a_resting_thumb_or_palm_disturbs_no_tap_press_or_drag(phone):
    board, session = Board(phone, touch=True).open(), phone.context.new_cdp_session(phone)
    thumb = {"id": 0, "x": 150, "y": 8}

    def touch(kind, *points):
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def pen(kind, spot):
        point = dict(zip("xy", board.centre(spot), strict=True))
        held = {"button": "left", "buttons": int(kind != "mouseReleased"), "clickCount": 1}
        session.send("Input.dispatchMouseEvent", {"type": kind, "pointerType": "pen", **point, **held})

    touch("touchStart", thumb)
    for target in ("g", "S+", '[data-action="preview"]'):
        finger = {"id": 1, **dict(zip("xy", board.centre(target), strict=True))}
        touch("touchStart", thumb, finger)
        touch("touchEnd", finger)
    touch("touchEnd")
    expect(phone.locator('[data-action="preview"]')).to_have_attribute("aria-pressed", "true")

    board.settle()
    pen("mousePressed", "i")
    pen("mouseMoved", "f")
    touch("touchStart", thumb)
    touch("touchCancel")
    pen("mouseMoved", "e")
    pen("mouseReleased", "e")
    board.settle()
    assert logged() == ["g+", "ie"]


def test_a_pen_plays_too(page):
    board = Board(page).open()
    session = page.context.new_cdp_session(page)
    for spot in ("g", "S+"):
        x, y = board.centre(spot)
        for kind in ("mousePressed", "mouseReleased"):
            press = {"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1, "pointerType": "pen"}
            session.send("Input.dispatchMouseEvent", press)
    board.settle()
    assert logged() == ["g+"]


def test_the_tap_that_closes_the_menu_picks_nothing_up(page):
    board, menu = Board(page).open().press("menu"), page.locator("#menu:popover-open")
    expect(menu).to_be_visible()
    board.tap("a")
    expect(menu).to_be_hidden()
    assert board.selected is None


def test_nothing_moves_until_finish_is_pressed(screen, touch):
    moves = winning_moves()
    board = open_stored(screen, moves[:-7], touch=touch).play(moves[-7:-6]).settle()
    expect(screen.locator('[data-action="finish"]')).to_be_visible()
    assert board.seq == len(moves) - 6
    board.press("finish")
    expect(screen.locator("[data-position]")).to_have_attribute("data-status", "won")
    assert board.seq == len(moves)
