"""Gestures on other keyboards, with other buttons, and while cards are still moving."""

from playwright.sync_api import expect

from drivers.board import Board
from tests.support.board_games import logged

CTRL = 2
# What the eye sees of each card, beside what its hook says.
FACES_AGREE = """() => [...document.querySelectorAll("[data-card]")].every((card) =>
    card.textContent === card.dataset.card[0].replace("T", "10")
    && card.classList[1][0] === card.dataset.card[1].toLowerCase())"""


def test_shortcuts_go_by_the_keys_place_only_where_its_letter_is_not_latin(page):
    board, session = Board(page).open(), page.context.new_cdp_session(page)
    russian = [("к", "KeyR", 0), ("г", "KeyU", 0), ("н", "KeyY", 0), ("я", "KeyZ", CTRL)]
    dvorak = [("r", "KeyO", 0), ("o", "KeyR", 0), (",", "KeyU", 0)]
    for key, code, modifiers in [*russian, *dvorak]:
        for kind in ("keyDown", "keyUp"):
            session.send(
                "Input.dispatchKeyEvent", {"type": kind, "key": key, "code": code, "modifiers": modifiers}
            )
    board.settle()
    assert logged() == ["r", "undo", "redo", "undo", "r"]


def test_a_right_click_cancels_a_drag(page):
    board = Board(page).open()
    for releases in (["right", "left"], ["left", "right"]):
        board.drag("i", "e", release=False)
        page.mouse.down(button="right")
        for button in releases:
            page.mouse.up(button=button)
        assert (board.settle().selected, logged()) == (None, [])
    board.drag("i", "e").settle()
    assert logged() == ["ie"]


def test_a_card_sets_off_before_the_piles_are_redrawn(page):
    board = Board(page).open().play("g+").settle()
    expect(page.locator(".flights .card")).to_have_count(0)
    in_the_first_frame = page.evaluate("""async () => {
        document.querySelector("[data-action=undo]").click();
        await new Promise(requestAnimationFrame);
        const moving = document.querySelector("[data-foundation='S+'] > :last-child").getAnimations();
        const count = (place) => document.querySelector(place).childElementCount;
        return [moving.length, count(".flights"), count("[data-pile=g]")];
    }""")
    assert in_the_first_frame == [1, 0, 5]
    assert board.settle().shown_piles == board.position.split()[-1]


def test_the_keyboard_carries_on_from_the_pile_last_clicked(page):
    board = Board(page).open()
    board.spot("c").focus()
    board.tap("g")
    page.keyboard.press("ArrowRight")
    expect(board.spot("g")).to_be_focused()


def test_gestures_in_mid_flight_leave_every_card_in_its_place(page):
    board = Board(page).open().play("g+ ie r")
    for key in "ruuuyyy":
        page.keyboard.press(key)
    board.play("undo undo i-").settle()
    assert logged()[-1] == "i-"
    page.keyboard.press("r")
    expect(page.locator("#reshuffles-left")).to_have_text("2")
    in_flight = ", ".join(f"[data-flight-{note}]" for note in ("bare", "away", "from", "goes", "turning"))
    expect(page.locator(f"{in_flight}, .flights .card")).to_have_count(0)
    assert board.settle().shown_piles == board.position.split()[-1]
    assert page.evaluate(FACES_AGREE)
