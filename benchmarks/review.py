"""Whether reviews are true: how many slips another judge upholds, and how many games get a lesson.

The greedy model player loses catalogue deals of each level, and the solver wins some. Each game is stored in
a throw-away database and reviewed as a worker does it. The time is this process's own.

The second judge has other seeds and settings than the review. It upholds a slip that is said to lose if the
rules replay its better line to a win and a new search proves the position after it lost. It upholds any other
slip if a planner of width 2, in 100 games each, wins 10 points more after the better play than after the
played move, or at least 5% and twice as many.

A loss has a lesson if its review opens on a slip, or on a trapped card with a reason that can be checked.
"""

import argparse
import os
import time
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from statistics import median
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

import django
from django.core.management import call_command

from benchmarks.report import against, print_table
from drivers.greedy import greedy_game
from games import catalogue, solver
from games.catalogue import Level
from games.rules import Record, RuleSet, deal, parse_move, parse_moves, play, read_position, replay
from games.solver.fallible import play_game

if TYPE_CHECKING:
    from games.models import Slip

MOST_SECONDS = 5
LEAST_UPHELD, LEAST_WITH_LESSON, MOST_WINS_BLAMED = 0.9, 0.85, 0.2
JUDGE_SEED, JUDGE_WIDTH, JUDGE_GAMES = 1_000_003, 2, 100
JUDGE_POSITIONS = 20_000_000


@dataclass(frozen=True)
class Verdict:
    is_fatal: bool
    is_upheld: bool
    planner_agrees: bool


@dataclass(frozen=True)
class Outcome:
    seconds: float
    slips: list[Verdict]
    has_lesson: bool


def greedy_losses(rules: RuleSet, level: Level, first: int) -> Iterator[Record]:
    numbers = catalogue.deals(rules, level)[first:]
    records = (Record(rules, number, tuple(greedy_game(deal(number, rules), number))) for number in numbers)
    return (record for record in records if not record.final_position().is_won)


def solver_wins(rules: RuleSet, first: int) -> Iterator[Record]:
    for numbers in zip(*(catalogue.deals(rules, level)[first:] for level in Level), strict=False):
        for number in numbers:
            if line := solver.solve(deal(number, rules), positions=2_000_000).line:
                yield Record(rules, number, line)


def judge(slip: "Slip") -> Verdict:
    before = read_position(slip.position)
    played, better = play(before, parse_move(slip.played)), replay(before, parse_moves(slip.better))
    low, high = (
        solver.Planner(position, JUDGE_SEED, width=JUDGE_WIDTH).count_wins(JUDGE_GAMES) / JUDGE_GAMES
        for position in (played, better)
    )
    agrees = round(high - low, 2) >= 0.1 or high >= max(0.05, 2 * low)
    if not slip.is_fatal:
        return Verdict(is_fatal=False, is_upheld=agrees, planner_agrees=agrees)
    is_lost = solver.solve(played, positions=JUDGE_POSITIONS, seed=JUDGE_SEED).verdict is solver.Verdict.LOST
    is_upheld = is_lost and replay(before, parse_moves(slip.winning_line)).is_won
    return Verdict(is_fatal=True, is_upheld=is_upheld, planner_agrees=agrees)


def review(record: Record) -> Outcome:
    from accounts.models import Player
    from drivers.stored_games import store_game
    from games.coach.review_story import Story
    from games.coach.reviewing import run_review
    from games.models import Review

    assert record.deal
    commands = [*map(str, record.moves), *([] if record.final_position().is_won else ["resign"])]
    game = store_game(Player.objects.create().pk, commands, deal=record.deal, rules=record.rules)
    began = time.process_time()
    run_review(Review.objects.get_or_create(game=game)[0])
    seconds = time.process_time() - began
    story = Story(Review.objects.get(game=game))
    lead, verdicts = story.moments[0], [judge(slip) for slip in story.slips]
    upheld = f"{sum(each.is_upheld for each in verdicts)} of {len(verdicts)} upheld"
    print(f"Deal {record.deal}, {seconds:.1f} s, {upheld}: {lead.heading}.", *lead.sentences, flush=True)
    return Outcome(seconds, verdicts, bool(lead.slip or lead.marks))


def report(losses: dict[Level, list[Outcome]], wins: list[Outcome]) -> None:
    games = [*wins, *(outcome for outcomes in losses.values() for outcome in outcomes)]
    slips, times = [slip for game in games for slip in game.slips], [game.seconds for game in games]
    rows = [
        [f"Slips upheld ≥ {LEAST_UPHELD:.0%}", _share([slip.is_upheld for slip in slips], LEAST_UPHELD)],
        ["  of those that are estimates", _share([slip.is_upheld for slip in slips if not slip.is_fatal])],
        ["  by the planner alone, with no proof", _share([slip.planner_agrees for slip in slips])],
        [
            f"Solver wins with no slip ≥ {1 - MOST_WINS_BLAMED:.0%}",
            _share([not game.slips for game in wins], 1 - MOST_WINS_BLAMED),
        ],
    ]
    for level, lost in losses.items():
        lessons = _share([game.has_lesson for game in lost], LEAST_WITH_LESSON)
        rows += [
            [f"Losses on {level} with a lesson ≥ {LEAST_WITH_LESSON:.0%}", lessons],
            ["  with a slip", _share([bool(game.slips) for game in lost])],
            [
                "  with the losing move proven",
                _share([any(slip.is_fatal for slip in game.slips) for game in lost]),
            ],
        ]
    rows += [
        ["Median review", f"{median(times):.1f} s"],
        [f"Longest review ≤ {MOST_SECONDS} s", against(max(times), MOST_SECONDS, "{:.1f} s")],
    ]
    print_table(f"Reviews of {len(games)} games", ["Figure", "Measured"], rows)


def _share(cases: list[bool], least: float | None = None) -> str:
    counted = f"{sum(cases)} of {len(cases)}"
    if least is None or not cases:
        return counted
    return f"{counted} ({'met' if sum(cases) / len(cases) >= least else 'MISSED'})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10, help="wins, and losses on each level")
    parser.add_argument("--levels", type=Level, choices=list(Level), nargs="+", default=list(Level))
    parser.add_argument("--rules", type=RuleSet, choices=list(RuleSet), default=RuleSet.STANDARD)
    parser.add_argument(
        "--first", type=int, default=50, help="deals to skip on each level: those before tuned the judge"
    )
    args = parser.parse_args()
    # A worker loads both model players before it takes a job.
    solver.warm_up()
    play_game(deal(1), seed=0)
    with TemporaryDirectory(prefix="crescent-benchmark-") as folder:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="crescent_site.settings",
            CRESCENT_DATA_DIR=folder,
            CRESCENT_LOG_LEVEL="warning",
            DATABASE_URL="",
        )
        django.setup()
        call_command("migrate", verbosity=0)
        losses = {
            level: list(map(review, islice(greedy_losses(args.rules, level, args.first), args.games)))
            for level in args.levels
        }
        report(losses, list(map(review, islice(solver_wins(args.rules, args.first), args.games))))


if __name__ == "__main__":
    main()
