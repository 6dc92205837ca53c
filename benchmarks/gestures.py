"""Timing gestures on an open board. `benchmarks.board` gives the method and prints the figures."""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser

from drivers.board import Board

PROBE = Path(__file__).with_suffix(".js")
CARD, RESHUFFLE, BARE = "one card", "a reshuffle, or its undo", "a bare transform"
FLIGHT_MS, PAUSE_MS = 400, 500
FRAME_EVENTS = ["disabled-by-default-devtools.timeline.frame", "blink.user_timing"]


@dataclass(frozen=True)
class Timing:
    """Of one gesture, in milliseconds."""

    first_movement: float
    event_timing: float
    longest_frame: float


def time_gestures(browser: Browser, board: Board, moves: list[str]) -> dict[str, list[Timing]]:
    """By kind of gesture. The page must have been opened with `PROBE`."""
    page = board.page
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
    browser.start_tracing(page=page, categories=FRAME_EVENTS)
    flights = []
    for command in [*moves, *["undo"] * 4, *["r", "undo"] * 4]:
        reshuffles = board.position.split()[1]
        if button := {"r": "reshuffle", "undo": "undo"}.get(command):
            target = f'[data-action="{button}"]'
        else:
            source, target = board.spots_of(command)
            board.tap(source)
            page.wait_for_timeout(PAUSE_MS)
        flight = _tap(board, target)
        flights.append((CARD if reshuffles == board.settle().position.split()[1] else RESHUFFLE, flight))
    page.evaluate("addBareBox()")
    page.wait_for_timeout(PAUSE_MS)
    flights += [(BARE, _tap(board, "#bare")) for _ in range(6)]

    timings = defaultdict(list)
    frames = _longest_frames(json.loads(browser.stop_tracing())["traceEvents"])
    for (kind, flight), longest_frame in zip(flights, frames, strict=True):
        timings[kind].append(Timing(**flight, longest_frame=longest_frame))
    return timings


def _tap(board: Board, target: str) -> dict[str, float]:
    board.page.evaluate("followNextGesture()")
    board.tap(target)
    # Asking the page anything sooner would take the time that is being measured.
    board.page.wait_for_timeout(FLIGHT_MS)
    first_movement = board.page.evaluate("flight")
    board.page.wait_for_timeout(PAUSE_MS)
    return {"first_movement": first_movement, "event_timing": board.page.evaluate("eventTiming()")}


def _longest_frames(trace: list[dict[str, Any]]) -> Iterator[float]:
    """For each flight, the longest that the screen went without a new frame."""
    set_off, landed, drawn = (
        sorted(event["ts"] / 1000 for event in trace if event["name"] == name)
        for name in ("set-off", "landed", "DrawFrame")
    )
    for start, end in zip(set_off, landed, strict=True):
        frames = [*(at for at in drawn if start <= at < end), end]
        yield max((later - at for at, later in pairwise(frames)), default=end - start)
