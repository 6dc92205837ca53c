"""What the board weighs, whether it holds still as it loads, and how soon a card answers a gesture.

Chromium opens deal 1 of a real `crescent serve` as a new visitor, on a desktop and on a phone.

- First load: every byte received until the network is idle, headers included, with an empty cache.
- Layout shift: the browser's own score, summed over that load on a slow line (1.6 Mbit/s, 150 ms).
- A move's answer: the largest compressed body in a whole won game.
- Gesture to first movement: with the CPU slowed fourfold, from the timestamp of the input event that releases
  the button or finger to the end of the page's work on the first frame after the command, in which a card
  must be off its starting place. Drawing that frame on the screen is not included. Gestures come half a
  second apart.
"""

import argparse
from collections import defaultdict
from math import ceil
from statistics import median
from typing import Any

from playwright.sync_api import Browser, CDPSession, sync_playwright

from benchmarks.report import against, print_table
from benchmarks.sites import running_site
from drivers.board import Board
from drivers.chromium import find_chromium, launch
from drivers.vectors import winning_moves

MOST_LOAD_KB, MOST_ANSWER_KB, MOST_GESTURE_MS = 150, 4, 50
SCREENS: dict[str, dict[str, Any]] = {
    "1440 x 900, mouse": {"viewport": {"width": 1440, "height": 900}},
    "390 x 664, touch": {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True},
}
SLOW_LINE = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 90_000}
PAUSE_MS = 500

WATCH = """
window.shift = 0;
new PerformanceObserver((list) => {
    for (const entry of list.getEntries()) shift += entry.value;
}).observe({type: "layout-shift", buffered: true});

addEventListener("pointerup", ({timeStamp}) => {
    // A finger's click comes after its release, and a frame may fall between the two.
    const played = new Promise((done) => document.addEventListener("board:played", done, {once: true}));
    window.firstFrame = new Promise((resolve) => played.then(() => requestAnimationFrame(() => {
        const moving = document.getAnimations().some(({effect}) =>
            effect.target.matches(".holder, .card") && effect.getComputedTiming().progress > 0);
        // A message posted from here is handled once the frame has been laid out and painted.
        const {port1, port2} = new MessageChannel();
        port1.onmessage = () => resolve({moving, ms: performance.now() - timeStamp});
        port2.postMessage(0);
    })));
}, true);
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
    session.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    session.send("Network.enable")
    session.send("Network.emulateNetworkConditions", SLOW_LINE)
    board.page.goto("/deal/1/", wait_until="networkidle")
    session.send("Network.disable")
    return sum(sizes) / 1000, board.page.evaluate("shift")


def gestures(board: Board, session: CDPSession, moves: list[str]) -> dict[str, list[float]]:
    """Milliseconds to the first movement, by kind of command."""
    times = defaultdict(list)
    session.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    for command in [*moves, *["undo"] * 6, *["r", "undo"] * 4]:
        reshuffles = board.position.split()[1]
        on_button = {"r": "reshuffle", "undo": "undo"}.get(command)
        for target in [f'[data-action="{on_button}"]'] if on_button else board.spots_of(command):
            board.page.wait_for_timeout(PAUSE_MS)
            board.tap(target)
        frame = board.page.evaluate("firstFrame")
        if not frame["moving"]:
            raise RuntimeError(f"No card was moving in the first frame after {command}.")
        turned = reshuffles != board.settle().position.split()[1]
        times["a reshuffle, or its undo" if turned else "one card"].append(frame["ms"])
    return times


def measure_screen(browser: Browser, url: str, screen: str, moves: list[str]) -> list[list[str]]:
    context = browser.new_context(base_url=url, **SCREENS[screen])
    context.add_init_script(WATCH)
    board = Board(context.new_page(), touch="has_touch" in SCREENS[screen])
    session = context.new_cdp_session(board.page)
    kilobytes, shift = first_load(board, session)
    rows = [
        ["First load", screen, against(kilobytes, MOST_LOAD_KB, "{:.0f} KB"), f"{MOST_LOAD_KB} KB"],
        ["Layout shift", screen, against(shift, 0, "{:.4f}"), "0"],
    ]
    for kind, times in gestures(board, session, moves).items():
        slow = sorted(times)[ceil(len(times) * 0.9) - 1]
        figure = f"{against(median(times), MOST_GESTURE_MS, '{:.0f} ms')}; 90th percentile {slow:.0f} ms"
        rows.append([f"Gesture, {kind} (median of {len(times)})", screen, figure, f"{MOST_GESTURE_MS} ms"])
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
    parser.add_argument("--moves", type=int, default=18, help="moves of the winning line to time")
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
