"""What the board weighs, whether it holds still as it loads, and how soon a card answers a gesture.

Chromium opens deal 1 of a real `crescent serve` as a new visitor, on a desktop and on a phone.

- First load: every byte received until the network is idle, headers included, with an empty cache.
- Layout shift: the browser's own score, summed over that load on a slow line (1.6 Mbit/s, 150 ms).
- A move's answer: the largest compressed body in a whole won game.

Gestures are timed with the CPU slowed fourfold, each on a board at rest. A bare transform is a plain box that
slides when it is tapped: no gesture can cost less. The pointer arrives, presses and releases at the same
instant, so the page's work on all three is counted.

- First movement: from the timestamp of the input event that releases the button or finger to the end of the
  page's work on the first frame in which a card is off its starting place. Drawing
  that frame on the screen is not included.
- Event Timing: the browser's own figure for the gesture, from the input to the next frame on the screen.
- Longest frame: the longest gap between two frames that the compositor draws while a card is moving. This is
  what the eye sees.
"""

import argparse
from math import ceil
from statistics import median
from typing import Any

from playwright.sync_api import Browser, CDPSession, sync_playwright

from benchmarks.gestures import CARD, PROBE, RESHUFFLE, Timing, time_gestures
from benchmarks.report import against, print_table
from benchmarks.sites import running_site
from drivers.board import Board
from drivers.chromium import find_chromium, launch
from drivers.vectors import winning_moves

MOST_LOAD_KB, MOST_ANSWER_KB, MOST_GESTURE_MS = 150, 4, 50
MOST_EVENT_TIMING_MS = {CARD: 70, RESHUFFLE: 125}
SCREENS: dict[str, dict[str, Any]] = {
    "1440 x 900, mouse": {"viewport": {"width": 1440, "height": 900}},
    "390 x 664, touch": {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True},
}
SLOW_LINE = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 90_000}

WATCH = """
window.shift = 0;
new PerformanceObserver((list) => {
    for (const entry of list.getEntries()) shift += entry.value;
}).observe({type: "layout-shift", buffered: true});
"""

PLAY_BY_FETCH = """async (moves) => {
    const form = document.querySelector("#move-form");
    const sizes = [];
    for (const [seq, move] of moves.entries()) {
        const body = new URLSearchParams({...Object.fromEntries(new FormData(form)), seq, move});
        const answer = await fetch(form.action, {method: "POST", body, headers: {"HX-Request": "true"}});
        if (!answer.ok) throw new Error(`${move} was answered with ${answer.status}.`);
        sizes.push(Number(answer.headers.get("Content-Length")));
    }
    return sizes;
}"""


def first_load(board: Board, session: CDPSession) -> tuple[float, float]:
    """Kilobytes received, and the layout shift."""
    sizes: list[int] = []
    board.page.add_init_script(WATCH)
    session.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    session.send("Network.enable")
    session.send("Network.emulateNetworkConditions", SLOW_LINE)
    board.page.goto("/deal/1/", wait_until="networkidle")
    session.send("Network.disable")
    return sum(sizes) / 1000, board.page.evaluate("shift")


def gesture_rows(screen: str, kind: str, timings: list[Timing]) -> list[list[str]]:
    targets = {
        "first_movement": MOST_GESTURE_MS if kind in MOST_EVENT_TIMING_MS else None,
        "event_timing": MOST_EVENT_TIMING_MS.get(kind),
        "longest_frame": None,
    }
    rows = []
    for name, most in targets.items():
        times = sorted(getattr(timing, name) for timing in timings)
        middle = against(median(times), most, "{:.0f} ms") if most else f"{median(times):.0f} ms"
        figure = f"{middle}; 90th percentile {times[ceil(len(times) * 0.9) - 1]:.0f} ms"
        title = f"{name.replace('_', ' ').capitalize()}, {kind} (median of {len(times)})"
        rows.append([title, screen, figure, f"{most} ms" if most else ""])
    return rows


def measure_screen(browser: Browser, url: str, screen: str, moves: list[str]) -> list[list[str]]:
    context = browser.new_context(base_url=url, **SCREENS[screen])
    context.add_init_script(path=PROBE)
    board = Board(context.new_page(), touch="has_touch" in SCREENS[screen])
    session = context.new_cdp_session(board.page)
    kilobytes, shift = first_load(board, session)
    rows = [
        ["First load", screen, against(kilobytes, MOST_LOAD_KB, "{:.0f} KB"), f"{MOST_LOAD_KB} KB"],
        ["Layout shift", screen, against(shift, 0, "{:.4f}"), "0"],
    ]
    for kind, timings in time_gestures(browser, board, moves).items():
        rows += gesture_rows(screen, kind, timings)
    context.close()
    return rows


def largest_answer(browser: Browser, url: str) -> float:
    """In kilobytes."""
    context = browser.new_context(base_url=url, reduced_motion="reduce")
    Board(context.new_page()).open("/deal/1/")
    sizes = context.pages[0].evaluate(PLAY_BY_FETCH, winning_moves())
    context.close()
    return float(max(sizes) / 1000)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--moves", type=int, default=12, help="moves of the winning line to time")
    moves = winning_moves()[: parser.parse_args().moves]
    with running_site("sqlite") as site, sync_playwright() as playwright:
        browser = launch(playwright, find_chromium(playwright))
        rows = [row for screen in SCREENS for row in measure_screen(browser, site.url, screen, moves)]
        answer = against(largest_answer(browser, site.url), MOST_ANSWER_KB, "{:.1f} KB")
        browser.close()
    rows.append(["Largest answer to a move", "", answer, f"{MOST_ANSWER_KB} KB"])
    print_table("The board", ["Figure", "Screen", "Measured", "At most"], rows)


if __name__ == "__main__":
    main()
