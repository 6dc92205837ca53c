"""How long a review takes, and how often it names the exact move and gives a reason.

The model of a fallible player plays deals from 500,000,001 on, which lie outside the catalogue, so every
review starts from nothing. Each game that it loses is played through the site's routes, given up and
reviewed, on a throw-away SQLite database. The worker's own runner takes the job in this process. The time
runs from the request for the review to its finished panel; between separate processes, polling adds less
than a second. A review is exact when one move leads from a position proven winnable to one proven lost. It
gives a reason when its panel says which cards are trapped, in the first position proven lost or a later one.

A review stops by the clock on the wall, so on a busy machine it finds less. `--processor-time` puts this
process's own time in that clock's place, which gives the figures of one free core.
"""

import argparse
import os
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count, islice
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

import django
from django.core.management import call_command
from django.test import Client

from benchmarks.report import against, print_table
from games import solver
from games.odds.shares import Share
from games.rules import RESHUFFLES, Record, RuleSet, deal, format_moves
from games.solver.fallible import play_game

MOST_SECONDS = 30
LEAST_EXACT = 0.7
LEAST_WITH_REASON = 0.7
FIRST_DEAL = 500_000_001


@dataclass(frozen=True)
class Outcome:
    seconds: float
    ends_lost: bool
    stage: int | None
    """Reshuffles used before the losing move, if that is proven."""
    reason_after: int | None
    """Moves from the first position proven lost to the one that the panel explains."""


def lost_games(rules: RuleSet, first: int) -> Iterator[Record]:
    for number in count(first):
        record = Record(rules, number, play_game(deal(number, rules), number))
        if not record.final_position().is_won:
            yield record


def review(record: Record, clock: Callable[[], float]) -> Outcome:
    from drivers.coaching import Pupil, announce_worker

    announce_worker("reviews")
    pupil = Pupil(Client(headers={"Host": "localhost"}), f"/deal/{record.deal}/?rules={record.rules}")
    pupil.play(f"{format_moves(record.moves)} resign")
    with patch("games.coach.search.monotonic", clock):
        began = clock()
        panel = pupil.reviewed()
        seconds = clock() - began
    if panel.state != "finished":
        raise RuntimeError(f"The review of deal {record.deal} did not finish: {panel.text}")
    print(f"Deal {record.deal}, {len(record.moves)} moves, {seconds:4.1f} s: {panel.stretches}", flush=True)
    found = pupil.game.review
    lost = found.first_lost or 0
    explained = [int(str(link["data-seek"])) - lost for link in panel.having("data-trapped")]
    return Outcome(seconds, found.first_lost is not None, found.stage, next(iter(explained), None))


def report(rules: RuleSet, outcomes: list[Outcome]) -> None:
    times = [outcome.seconds for outcome in outcomes]
    stages = [outcome.stage for outcome in outcomes if outcome.ends_lost]
    exact = Share(len(stages) - stages.count(None), len(stages))
    by_stage = ", ".join(str(stages.count(stage)) for stage in range(RESHUFFLES + 1))
    reasons = [outcome.reason_after for outcome in outcomes if outcome.ends_lost]
    with_reason = Share(len(reasons) - reasons.count(None), len(reasons))
    rows: list[list[object]] = [
        ["Games that end proven lost", exact.total],
        [f"Exact move ≥ {LEAST_EXACT:.0%}", _at_least(exact, LEAST_EXACT)],
        ["Exact moves after 0, 1, 2, 3 reshuffles", by_stage],
        [f"A reason ≥ {LEAST_WITH_REASON:.0%}", _at_least(with_reason, LEAST_WITH_REASON)],
        [
            "A reason in the first lost position",
            _at_least(Share(reasons.count(0), len(reasons)), LEAST_WITH_REASON),
        ],
        ["Median review", f"{median(times):.1f} s"],
        [f"Longest review ≤ {MOST_SECONDS} s", against(max(times), MOST_SECONDS, "{:.1f} s")],
    ]
    print_table(f"Reviews of {len(outcomes)} games under {rules} rules", ["Figure", "Measured"], rows)


def _at_least(share: Share, least: float) -> str:
    return f"{share.count}, or {share} ({'met' if share.value >= least else 'MISSED'})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=15)
    parser.add_argument("--rules", type=RuleSet, choices=list(RuleSet), default=RuleSet.STANDARD)
    parser.add_argument("--first-deal", type=int, default=FIRST_DEAL)
    parser.add_argument("--processor-time", action="store_true")
    args = parser.parse_args()
    clock = time.process_time if args.processor_time else time.monotonic
    solver.warm_up()
    records = list(islice(lost_games(args.rules, args.first_deal), args.games))
    with TemporaryDirectory(prefix="crescent-benchmark-") as folder:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="crescent_site.settings",
            CRESCENT_DATA_DIR=folder,
            CRESCENT_LOG_LEVEL="warning",
            DATABASE_URL="",
        )
        django.setup()
        call_command("migrate", verbosity=0)
        report(args.rules, [review(record, clock) for record in records])


if __name__ == "__main__":
    main()
