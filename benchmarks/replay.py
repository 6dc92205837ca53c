"""What seeking in a replay costs early and late in a game, and how the longest record fares.

The games are lines of deal 1 in which one card goes to and fro, so the table changes as much at move 1,000
as at move 10, and any difference comes from the length of the line.

In the page: Chromium, at 1440 x 900, opens a record of 100,000 moves through the form. A script sets the
slider, and the figure is the CPU time of the page's main thread until the next frame is drawn, with reduced
motion so that no card is still gliding. A jump starts from move 500; a step starts from the move before. Each
figure is the median over 32 moves in a row, which covers every distance from a kept position.

On the server, which does the seeking when JavaScript is off: the page of one stored game, with `?move=`.
"""

import argparse
import re
import time
from statistics import median

from playwright.sync_api import Page, sync_playwright

from benchmarks.move import OPENING, TO_AND_FRO
from benchmarks.report import against, milliseconds, print_table
from benchmarks.sites import DATABASES, add_database_option, running_site
from benchmarks.tabs import Tab, open_browser, time_page
from drivers.chromium import find_chromium, launch
from drivers.vectors import winning_moves
from games.rules import MAX_RECORD_MOVES

EARLY, LATE, ELSEWHERE = 10, 1_000, 500
MOVES_TIMED = 32
MOST_GROWTH = 1.3
"""What "the same cost" allows for noise."""

GAME_ROW = re.compile(r'data-game-row="([^"]+)"')
SEEK = """async (number) => {
    const slider = document.querySelector("[type=range]");
    slider.value = number;
    slider.dispatchEvent(new Event("input"));
    await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
    if (document.querySelector(".move-list [aria-current]").dataset.step !== String(number)) {
        throw new Error(`The replay did not go to move ${number}.`);
    }
}"""


def time_seeks(page: Page, seeks: list[tuple[int, int]]) -> list[float]:
    """For each (from, to), the CPU seconds of the page's main thread."""
    tools = page.context.new_cdp_session(page)
    tools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def spent_after(number: int) -> float:
        page.evaluate(SEEK, number)
        metrics = tools.send("Performance.getMetrics")["metrics"]
        return float(next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration"))

    readings = [(spent_after(start), spent_after(goal)) for start, goal in seeks]
    tools.detach()
    return [after - before for before, after in readings]


def long_line(length: int) -> list[str]:
    return [*winning_moves(1)[:OPENING], *TO_AND_FRO * (length // 2)][:length]


def cells(seconds: list[float], places: int) -> list[str]:
    """`seconds` takes the places in turn, the early one first and the late one second."""
    medians = [median(seconds[place::places]) for place in range(places)]
    return [*map(milliseconds, medians), against(medians[1] / medians[0], MOST_GROWTH)]


def measure_in_page(url: str) -> None:
    places = (EARLY, LATE, MAX_RECORD_MOVES - MOVES_TIMED)
    goals = [place + offset for offset in range(MOVES_TIMED) for place in places]
    seeks = {"Jump": [(ELSEWHERE, goal) for goal in goals], "Step": [(goal - 1, goal) for goal in goals]}
    record = f"Crescent 1\nDeal: 1\nMoves: {' '.join(long_line(MAX_RECORD_MOVES))}".encode()
    with sync_playwright() as playwright:
        browser = launch(playwright, find_chromium(playwright))
        page = browser.new_page(viewport={"width": 1440, "height": 900}, reduced_motion="reduce")
        page.set_default_timeout(120_000)
        page.goto(f"{url}/records/")
        page.set_input_files("[type=file]", {"name": "long.txt", "mimeType": "text/plain", "buffer": record})
        started = time.perf_counter()
        page.get_by_role("button", name="Open the replay").click()
        page.wait_for_selector(".replay[data-ready]")
        ready = time.perf_counter() - started
        load = page.evaluate("performance.getEntriesByType('navigation')[0].toJSON()")
        elements = page.locator("*").count()
        rows = [[name, *cells(time_seeks(page, pairs), len(places))] for name, pairs in seeks.items()]
    heads = ["Seek", *(f"Move {place:,}" for place in places), f"{LATE:,} ÷ {EARLY} ≤ {MOST_GROWTH}"]
    print_table(f"In the page: CPU time, medians of {MOVES_TIMED} seeks", heads, rows)

    answered = (load["responseStart"] - load["requestStart"]) / 1000
    figures = [f"{answered:.2f} s", f"{ready:.2f} s", f"{load['transferSize'] / 1000:.0f} kB", elements]
    heads = ["Server answers", "Ready to seek", "Page sent", "Elements"]
    print_table(f"Opening a record of {MAX_RECORD_MOVES:,} moves", heads, [figures])


def measure_on_server(url: str) -> list[str]:
    browser = open_browser(url)
    tab = Tab(browser)
    for move in long_line(LATE + MOVES_TIMED):
        tab.send(move)
    (game_id,) = GAME_ROW.findall(browser.get("/games/").text)
    goals = [place + offset for offset in range(MOVES_TIMED) for place in (EARLY, LATE)]
    return cells([time_page(browser, f"/games/{game_id}/replay/?move={goal}") for goal in goals], 2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_database_option(parser)
    rows: list[list[str]] = []
    for database in parser.parse_args().database:
        with running_site(database) as site:
            if not rows:
                measure_in_page(site.url)
            rows.append([DATABASES[database], *measure_on_server(site.url)])
    heads = ["Database", f"Move {EARLY}", f"Move {LATE:,}", f"{LATE:,} ÷ {EARLY} ≤ {MOST_GROWTH}"]
    print_table(f"On the server: medians of {MOVES_TIMED} pages", heads, rows)


if __name__ == "__main__":
    main()
