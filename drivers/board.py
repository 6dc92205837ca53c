"""Playing in a real browser, through the hooks that any outside script may use."""

import re
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Self

from playwright.sync_api import Locator, Page, Route, expect

COMMANDS = "**/commands/"
CONTROLS = {"r": "reshuffle", "undo": "undo", "redo": "redo", "restart": "restart"}
DOUBLE_TAP_MS = 300
"""A finger that presses a button again sooner than this has made a double tap, which counts once."""

_SPOTS_OF_MOVE = """(move) => {
    if (move[0] === "x") {
        const suit = move[1].toUpperCase();
        return [suit + (move[2] === "+" ? "-" : "+"), suit + move[2]];
    }
    const top = document.querySelector(`[data-pile="${move[0]}"] [data-card]:last-child`);
    return [move[0], "+-".includes(move[1]) ? top.dataset.card[1] + move[1] : move[1]];
}"""
_SELECTED_PILE = "() => document.querySelector('[data-pile][aria-pressed]')?.dataset.pile"
# The piles are redrawn a frame after a card sets off.
_WHEN_DRAWN = """async (argument) => {
    while (document.querySelector("[data-redrawing]")) await new Promise(requestAnimationFrame);
    return (%s)(argument);
}"""
_CENTRE = """(selector) => {
    const box = document.querySelector(selector).getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
}"""
_SHOWN_PILES = """() => [...document.querySelectorAll("[data-pile]")]
    .map((pile) => [...pile.querySelectorAll("[data-card]")].map((card) => card.dataset.card).join("") || "-")
    .join("/")"""


def selector(spot: str) -> str:
    """A spot is a pile, "a", or a foundation, "S+"."""
    return f'[data-pile="{spot}"]' if len(spot) == 1 else f'[data-foundation="{spot}"]'


class Board:
    def __init__(self, page: Page, touch: bool = False) -> None:
        self.page, self.touch = page, touch

    def open(self, url: str = "/deal/1/") -> Self:
        self.page.goto(url)
        return self

    def state(self, name: str) -> str:
        value = self.page.locator("[data-position]").get_attribute(f"data-{name}")
        assert value is not None, f"The board has no data-{name}."
        return value

    @property
    def position(self) -> str:
        return self.state("position")

    @property
    def seq(self) -> int:
        return int(self.state("seq"))

    @property
    def status(self) -> str:
        return self.state("status")

    @property
    def shown_piles(self) -> str:
        """The cards on the table, confirmed or not, as the last part of a position."""
        return str(self.page.evaluate(_WHEN_DRAWN % _SHOWN_PILES))

    @property
    def selected(self) -> str | None:
        pile: str | None = self.page.evaluate(_WHEN_DRAWN % _SELECTED_PILE)
        return pile

    def spot(self, name: str) -> Locator:
        return self.page.locator(selector(name))

    def spots_of(self, move: str) -> list[str]:
        return list(self.page.evaluate(_WHEN_DRAWN % _SPOTS_OF_MOVE, move))

    def centre(self, target: str) -> list[float]:
        """Of a spot, or of whatever a selector finds."""
        found = selector(target) if len(target) <= 2 else target
        return list(self.page.evaluate(_WHEN_DRAWN % _CENTRE, found))

    def tap(self, target: str) -> Self:
        """A raw click or tap, with none of Playwright's waiting: as fast as a script can go."""
        x, y = self.centre(target)
        (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(x, y)
        return self

    def double_tap(self, spot: str) -> Self:
        return self.quick_taps(spot, 2)

    def quick_taps(self, spot: str, count: int) -> Self:
        x, y = self.centre(spot)
        if not self.touch:
            self.page.mouse.click(x, y, click_count=count)
            return self
        # Each touch carries its own time, since a busy machine may deliver them far apart.
        session, start = self.page.context.new_cdp_session(self.page), time.time()
        touches = [("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])] * count
        for index, (kind, points) in enumerate(touches):
            touch = {"type": kind, "touchPoints": points, "timestamp": start + index / 1000}
            session.send("Input.dispatchTouchEvent", touch)
        return self

    def drag(self, source: str, target: str | Sequence[float], release: bool = True) -> Self:
        """`target` is a spot or a point."""
        end = self.centre(target) if isinstance(target, str) else target
        self.page.mouse.move(*self.centre(source))
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=2)
        if release:
            self.page.mouse.up()
        return self

    def press(self, action: str) -> Self:
        control = self.page.locator(f'[data-action="{action}"]')
        if not control.is_visible():
            self.press("menu")
        if self.touch:
            self.page.wait_for_timeout(DOUBLE_TAP_MS)
        (control.tap if self.touch else control.click)()
        return self

    def play(self, moves: str | Iterable[str]) -> Self:
        for move in moves.split() if isinstance(moves, str) else moves:
            if move in CONTROLS:
                self.press(CONTROLS[move])
            else:
                for spot in self.spots_of(move):
                    self.tap(spot)
        return self

    def resize(self, width: int, height: int) -> Self:
        """The page hears of it in its next frame, and then drops any press that is under way."""
        self.page.set_viewport_size({"width": width, "height": height})
        self.page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
        return self

    def settle(self) -> Self:
        """Wait until the server has answered everything."""
        behind = self.page.locator("#game[data-pending], #game[data-redrawing]")
        expect(behind).to_have_count(0, timeout=120_000)
        return self

    @contextmanager
    def unanswered(self) -> Iterator[Self]:
        """Hold every command back from the server for the length of the block."""
        held: list[Route] = []
        holding = True
        self.page.route(COMMANDS, lambda route: held.append(route) if holding else route.continue_())
        yield self
        holding = False
        for route in held:
            route.continue_()
        self.settle()

    def expect_notice(self, words: str | re.Pattern[str]) -> Self:
        """The words are on show, and a screen reader is told too."""
        notice = self.page.locator("#notice")
        expect(notice).to_contain_text(words)
        expect(notice).to_have_css("opacity", "1")
        expect(self.page.locator("#announcer")).not_to_be_empty()
        return self
