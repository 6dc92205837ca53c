"""Whether a player's pages slow down as the database fills with other people's games.

Two sites run side by side, one with a thousand games and one with a million. In each, the same logged-in
player has the same 200 whole games, scattered among the rest. The rest belong to guests, 50 each, and are
copies of one game of four commands, with its log: whole logs would take an hour to load. One client asks the
two sites in turn, and figures are medians of the time to the answer's last byte.
"""

import argparse
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from statistics import median

from benchmarks.report import against, milliseconds, print_table
from benchmarks.sites import DATABASES, add_database_option, populate, running_site
from benchmarks.tabs import Tab, open_browser, time_page
from drivers.remote import Browser
from drivers.vectors import winning_moves

FEW = 1000
OWN_GAMES = 200
MOST_GROWTH = 1.5
WARM_UP, REQUESTS = 10, 100


def errands(browser: Browser) -> dict[str, Callable[[], float]]:
    tab, moves = Tab(browser), iter(winning_moves(1))
    return {
        "Move": lambda: tab.send(next(moves)),
        "History": lambda: time_page(browser, "/games/"),
        "Statistics": lambda: time_page(browser, "/stats/"),
    }


def compare(small: Browser, large: Browser) -> list[list[str]]:
    rows = []
    for (name, ask_small), ask_large in zip(errands(small).items(), errands(large).values(), strict=True):
        pairs = [(ask_small(), ask_large()) for _ in range(WARM_UP + REQUESTS)]
        few, many = map(median, zip(*pairs[WARM_UP:], strict=True))
        rows.append([name, milliseconds(few), milliseconds(many), against(many / few, MOST_GROWTH)])
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_database_option(parser)
    parser.add_argument("--games", type=int, default=1_000_000, help="in the large database")
    args = parser.parse_args()
    sizes, rows = (FEW, args.games), []
    with ExitStack() as stack, ThreadPoolExecutor() as pool:
        sites = {
            (database, size): stack.enter_context(running_site(database))
            for database in args.database
            for size in sizes
        }
        print("Filling the databases.", flush=True)
        fillings = {
            key: pool.submit(populate, site, own_games=OWN_GAMES, other_games=key[1] - OWN_GAMES)
            for key, site in sites.items()
        }
        sessions = {key: filling.result()[0] for key, filling in fillings.items()}
        for database in args.database:
            browsers = [open_browser(sites[database, size].url, sessions[database, size]) for size in sizes]
            rows += [[DATABASES[database], *row] for row in compare(*browsers)]
    heads = ["Database", "Request", *(f"{size:,} games" for size in sizes), f"Ratio ≤ {MOST_GROWTH}"]
    print_table(f"Medians of {REQUESTS} requests each", heads, rows)


if __name__ == "__main__":
    main()
