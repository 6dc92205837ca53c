"""What a move costs, against /healthz and as a game grows long.

One client on one kept connection plays against `crescent serve`, with a browser's cookies and compression.
Each round opens two games of deal 1 and first plays 1,000 moves in one of them, none undone, so that its
line is as long as its log. It then asks in turn for /healthz, a move of the young game and the same move of
the old game, along the first 100 moves of a win. Figures are medians of the time to the answer's last byte.
"""

import argparse
from dataclasses import dataclass, field
from statistics import median

from benchmarks.report import against, milliseconds, print_table
from benchmarks.sites import DATABASES, add_database_option, populate, running_site
from benchmarks.tabs import Tab, open_browser, time_page
from drivers.remote import Browser
from drivers.vectors import winning_moves

MOST_TIMES_HEALTHZ = 6
MOST_GROWTH = 1.3
MOVES_TIMED = 100
# After this many moves of deal 1's win, a card can go to and fro.
OPENING, TO_AND_FRO = 5, ["ld", "dl"]


@dataclass
class Timings:
    healthz: list[float] = field(default_factory=list)
    young: list[float] = field(default_factory=list)
    old: list[float] = field(default_factory=list)

    def add_round(self, browser: Browser, commands: int) -> None:
        win = winning_moves(1)
        young, old = Tab(browser), Tab(browser)
        for move in win[:OPENING] + TO_AND_FRO * (commands // 2):
            old.send(move)
        for move in win[:OPENING]:
            young.send(move)
        for number, move in enumerate(win[OPENING : OPENING + MOVES_TIMED]):
            self.healthz.append(time_page(browser, "/healthz"))
            # Whichever goes second finds the caches warm, so they take turns.
            for tab, times in [(young, self.young), (old, self.old)][:: 1 if number % 2 else -1]:
                times.append(tab.send(move))

    def cells(self) -> list[str]:
        healthz, young, old = map(median, (self.healthz, self.young, self.old))
        ratios = [against(young / healthz, MOST_TIMES_HEALTHZ), against(old / young, MOST_GROWTH)]
        return [*map(milliseconds, (healthz, young, old)), *ratios]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_database_option(parser)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--commands", type=int, default=1000, help="the old game's head start")
    args = parser.parse_args()
    rows = []
    for database in args.database:
        with running_site(database) as site:
            for who, session in {"guest": "", "logged in": populate(site, accounts=1)[0]}.items():
                browser, timings = open_browser(site.url, session), Timings()
                for _ in range(args.rounds):
                    timings.add_round(browser, args.commands)
                rows.append([DATABASES[database], who, *timings.cells()])
    heads = ["Database", "Player", "/healthz", "Move", f"After {args.commands:,}"]
    targets = [f"Move ÷ /healthz ≤ {MOST_TIMES_HEALTHZ}", f"After ÷ move ≤ {MOST_GROWTH}"]
    print_table(f"Medians of {args.rounds * MOVES_TIMED} requests each", heads + targets, rows)


if __name__ == "__main__":
    main()
