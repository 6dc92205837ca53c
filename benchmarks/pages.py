"""Whether history, statistics and the exports hold up with 10,000 games in one account.

The account is filled by `crescent demo_account`: whole games with their logs, spread over two years. About
350 are played move by move and the rest are those games played again on later days. A real server
answers one client, in a time zone with summer time. Times are to the answer's last byte. Beside them is
the web process's processor time, which a busy machine disturbs less; it leaves out PostgreSQL's own.

For memory, a second account holds a tenth of the games. Its export is downloaded first, then the large one,
while the web process's resident memory is sampled. The export is flat if ten times the games add less than
`MOST_GROWTH_MB` to the peak. The client stalls once, early on, so a server that queued what it cannot yet
send would show.

`--stats-only` times just the statistics, with each part that the page fetches when it is opened. Its account
has no logs, so it fills sooner, and every finished game in it has a review and three slips.
"""

import argparse
import secrets
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from statistics import median, quantiles
from typing import NamedTuple
from urllib.request import Request, urlopen

from benchmarks.report import against, print_table
from benchmarks.sites import DATABASES, add_database_option, running_site
from benchmarks.tabs import open_browser, time_page
from drivers.remote import Browser
from drivers.servers import Site

MOST_MS = 150
MOST_GROWTH_MB = 10
WARM_UP, REQUESTS = 3, 30
STALL_SECONDS = 3
MB = 1_000_000

LOGIN = "/accounts/login/"
STATISTICS = ("/stats/", "/stats/?period=year&rules=standard", "/stats.json")
PARTS = [f"/stats/?part={part}" for part in ("progress", "records", "reshuffles", "reviews", "calendar")]
PAGES = (
    "/games/",
    "/games/?sort=-time&page=200",
    "/games/?outcome=won&rules=standard&sort=moves",
    *STATISTICS,
    "/daily/calendar/",
)
EXPORTS = ("/data/games.csv", "/data/everything.json")


class Download(NamedTuple):
    megabytes: float
    seconds: float
    peak_megabytes: float


def fill_account(site: Site, games: int) -> str:
    """Returns the key of a session that is logged in to it."""
    username, password, browser = f"player{games}", secrets.token_hex(), Browser(site.url)
    site.run("demo_account", "--games", games, "--username", username, "--password", password)
    browser.get(LOGIN)
    token = browser.cookies["csrftoken"].value
    browser.post(LOGIN, {"login": username, "password": password, "csrfmiddlewaretoken": token})
    return str(browser.cookies["sessionid"].value)


def fill_reviewed_account(site: Site, games: int) -> str:
    command = [sys.executable, "-m", "benchmarks.reviewed_account", str(games)]
    return subprocess.check_output(command, env=site.environment, text=True).strip()


def print_times(name: str, site: Site, session: str, games: int, paths: Sequence[str]) -> None:
    print_table(
        f"{name}: {REQUESTS} requests a page, with {games:,} games",
        ["Page", f"Median ≤ {MOST_MS} ms", "95th percentile", "Processor"],
        list(time_pages(site, session, games, paths)),
    )


def time_pages(site: Site, session: str, games: int, paths: Sequence[str]) -> Iterator[list[str]]:
    browser = open_browser(site.url, session)
    browser.cookies["time_zone"] = "Europe/London"
    if browser.get("/stats.json").json()["started"] != games:
        raise RuntimeError("The statistics do not cover every game.")
    (web,) = site.processes("web")
    for path in paths:
        for _ in range(WARM_UP):
            time_page(browser, path)
        before = sum(web.cpu_times())
        times = [1000 * time_page(browser, path) for _ in range(REQUESTS)]
        work = f"{1000 * (sum(web.cpu_times()) - before) / REQUESTS:.0f} ms"
        slow = quantiles(times, n=20, method="inclusive")[-1]
        yield [path, *(against(figure, MOST_MS, "{:.0f} ms") for figure in (median(times), slow)), work]


def download(site: Site, session: str, path: str, games: int) -> Download:
    (web,) = site.processes("web")
    lines = size = peak = 0
    started = time.perf_counter()
    with urlopen(Request(site.url + path, headers={"Cookie": f"sessionid={session}"}), timeout=60) as answer:
        time.sleep(STALL_SECONDS)
        while chunk := answer.read(64 * 1024):
            lines, size = lines + chunk.count(b"\n"), size + len(chunk)
            peak = max(peak, web.memory_info().rss)
    if lines < games:
        raise RuntimeError(f"{path} has {lines:,} lines for {games:,} games.")
    return Download(size / MB, time.perf_counter() - started - STALL_SECONDS, peak / MB)


def weigh_exports(site: Site, sessions: dict[int, str]) -> Iterator[list[str]]:
    for path in EXPORTS:
        few, many = (download(site, session, path, games) for games, session in sorted(sessions.items()))
        growth = against(many.peak_megabytes - few.peak_megabytes, MOST_GROWTH_MB, "{:+.1f} MB")
        peaks = (f"{each.peak_megabytes:.1f} MB" for each in (few, many))
        yield [path, f"{many.megabytes:.1f} MB", f"{many.seconds:.1f} s", *peaks, growth]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_database_option(parser)
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--stats-only", action="store_true", help="no other pages and no exports")
    args = parser.parse_args()
    sizes = (args.games // 10, args.games)
    for database in args.database:
        name = DATABASES[database]
        print(f"\nFilling {name}.", flush=True)
        with running_site(database) as site:
            if args.stats_only:
                session = fill_reviewed_account(site, args.games)
                print_times(name, site, session, args.games, [*STATISTICS, *PARTS])
                continue
            with ThreadPoolExecutor() as pool:
                sessions = dict(zip(sizes, pool.map(partial(fill_account, site), sizes), strict=True))
            # Exports go first: memory that the pages had freed would hide their growth.
            print_table(
                f"{name}: exports of {args.games:,} games",
                [
                    "Export",
                    "Size",
                    "Time",
                    *(f"Peak at {n:,}" for n in sizes),
                    f"Growth ≤ {MOST_GROWTH_MB} MB",
                ],
                list(weigh_exports(site, sessions)),
            )
            print_times(name, site, sessions[args.games], args.games, PAGES)


if __name__ == "__main__":
    main()
