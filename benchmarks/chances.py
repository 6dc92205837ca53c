"""What a game's chances cost, and how often they find a slip.

The model of a fallible player plays catalogue deals, of each level and both rule sets in turn, and wins or
loses as it may. The time is this process's own: for the chart, the slips, their better plays and the best
move.
"""

import argparse
import time
from itertools import cycle, islice, product
from statistics import median

from benchmarks.report import against, print_table
from games import catalogue
from games.coach.analysis.lines import positions_of
from games.coach.analysis.slips import assess
from games.rules import Record, RuleSet, deal
from games.solver.fallible import game_seed, play_game

MOST_SECONDS = 2


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=30)
    times, slips_in_losses = [], []
    shelves = islice(cycle(product(catalogue.Level, RuleSet)), parser.parse_args().games)
    for index, (level, rules) in enumerate(shelves):
        number = catalogue.deals(rules, level)[index]
        played = positions_of(Record(rules, number, play_game(deal(number, rules), game_seed(number, 0))))
        began = time.process_time()
        assessment = assess(played)
        times.append(time.process_time() - began)
        if not played.positions[-1].is_won:
            slips_in_losses.append(len(assessment.slips))
    rows: list[list[object]] = [
        ["Median game", f"{median(times):.2f} s"],
        [f"Longest ≤ {MOST_SECONDS} s", against(max(times), MOST_SECONDS, "{:.2f} s")],
        ["Lost games with a slip", f"{sum(map(bool, slips_in_losses))} of {len(slips_in_losses)}"],
    ]
    print_table(f"The chances of {len(times)} games", ["Figure", "Measured"], rows)


if __name__ == "__main__":
    main()
