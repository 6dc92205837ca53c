"""How much memory the whole site takes, as it comes and with CRESCENT_LOW_MEMORY=1. Linux only.

`crescent serve` starts on SQLite with an empty data folder, so it migrates, collects its static files and
compiles the solver. Then a player reads every main page, and has games of a hard deal reviewed while asking
for hints in others, so that both queues search at once. The hourly clean-up runs meanwhile.
Before any of that, the site is left alone to see what share of one core it uses at rest.

A figure is the sum of the proportional set sizes of all its processes, sampled ten times a second, so what
they share counts once. Stop other Python programs first: libraries shared with them would count for less.
"""

import argparse
import subprocess
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event

import psutil

from benchmarks.report import against, print_table
from benchmarks.tabs import Tab, time_page
from drivers.remote import Browser
from drivers.servers import Site
from drivers.waiting import wait_for

MOST_MEGABYTES = 450
"""At any moment, with CRESCENT_LOW_MEMORY=1."""
MOST_MEGABYTES_AT_REST, MOST_PERCENT_AT_REST = 320, 1
REST_SECONDS = 15
SETTINGS = {"default": {}, "low": {"CRESCENT_LOW_MEMORY": "1"}}
PAGES = ["/", "/daily/", "/games/", "/stats/", "/rules/", "/odds/", "/data/everything.json"]
HARD_DEAL = 987_654_321
"""No search decides it in a moment, with all its reshuffles or with fewer."""


def megabytes(processes: list[psutil.Process]) -> float:
    total = 0
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            total += process.memory_full_info().pss
    return total / 10**6


def site_megabytes(site: Site, also: list[psutil.Process]) -> float:
    return megabytes([psutil.Process(site.process.pid), *site.descendants(), *also])


def percent_at_rest(site: Site) -> float:
    """From the scheduler's own count for each thread, since the usual one ticks only every 10 ms."""

    def nanoseconds() -> int:
        pids = [site.process.pid, *(process.pid for process in site.descendants())]
        threads = [path for pid in pids for path in Path(f"/proc/{pid}/task").glob("*/schedstat")]
        return sum(int(path.read_text().split()[0]) for path in threads)

    time.sleep(2)
    before = nanoseconds()
    time.sleep(REST_SECONDS)
    return 100 * (nanoseconds() - before) / 1e9 / REST_SECONDS


@contextmanager
def peak_added_to(figures: list[float], site: Site, also: list[psutil.Process]) -> Iterator[None]:
    done = Event()

    def watch() -> float:
        peak = site_megabytes(site, also)
        while not done.wait(0.1):
            peak = max(peak, site_megabytes(site, also))
        return peak

    with ThreadPoolExecutor() as pool:
        watching = pool.submit(watch)
        try:
            yield
        finally:
            done.set()
    figures.append(watching.result())


def keep_searching(site: Site, seconds: float, also: list[psutil.Process]) -> None:
    end = time.monotonic() + seconds
    for number in count():
        if time.monotonic() > end:
            break
        browser = Browser(site.url)
        hinted, reviewed = Tab(browser, HARD_DEAL + number), Tab(browser, HARD_DEAL)
        for move in ["r"] * (number % 2 + 1):
            hinted.send(move)
        hinted.ask("hint")
        if number == 0:
            for move in ("r", "r", "resign"):
                reviewed.send(move)
            reviewed.ask("review")
        for page in PAGES:
            time_page(browser, page)
        time.sleep(2)
    also.append(psutil.Popen([*site.crescent, "cleanup"], env=site.environment, stdout=subprocess.DEVNULL))
    also[-1].wait()


def measure(name: str, seconds: float, *, compiles: bool) -> tuple[list[float], float]:
    figures: list[float] = []
    with TemporaryDirectory(prefix="crescent-benchmark-") as folder:
        cache = {"NUMBA_CACHE_DIR": ""} if compiles else {}
        site = Site(folder, workers=True, processes=None, env=SETTINGS[name] | cache)
        site.launch()
        try:
            with peak_added_to(figures, site, []):
                site.wait_until_up()
                site.wait_for_workers()
            percent = percent_at_rest(site)
            figures.append(site_megabytes(site, []))
            cleanup: list[psutil.Process] = []
            with peak_added_to(figures, site, cleanup):
                keep_searching(site, seconds, cleanup)
            site.sql("DELETE FROM games_review")
            busy = "SELECT 1 FROM django_tasks_database_dbtaskresult WHERE status IN ('READY', 'RUNNING')"
            wait_for(lambda: not site.sql(busy), "the searches to end")
            figures.append(site_megabytes(site, []))
        finally:
            site.stop()
    return figures, percent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--setting", nargs="+", choices=SETTINGS, default=list(SETTINGS))
    parser.add_argument("--seconds", type=float, default=20, help="of searching")
    parser.add_argument("--compiled", action="store_true", help="use the solver that is compiled already")
    args = parser.parse_args()
    rows = []
    for name in args.setting:
        figures, percent = measure(name, args.seconds, compiles=not args.compiled)
        starting, rest, searching, rest_again = figures
        rows.append(
            [
                name,
                f"{starting:.0f} MB",
                against(rest, MOST_MEGABYTES_AT_REST, "{:.0f} MB"),
                against(percent, MOST_PERCENT_AT_REST, "{:.2f}%"),
                f"{searching:.0f} MB",
                against(rest_again, MOST_MEGABYTES_AT_REST, "{:.0f} MB"),
                against(max(figures), MOST_MEGABYTES, "{:.0f} MB") if name == "low" else "",
            ]
        )
    at_rest = [f"At rest ≤ {MOST_MEGABYTES_AT_REST} MB", f"CPU at rest ≤ {MOST_PERCENT_AT_REST}%"]
    heads = ["Setting", "Starting", *at_rest, "Searching", "At rest again", f"Peak ≤ {MOST_MEGABYTES} MB"]
    print_table("Memory of all processes", heads, rows)


if __name__ == "__main__":
    main()
