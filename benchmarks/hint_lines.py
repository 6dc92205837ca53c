"""Whether a person can carry on from where ten hints leave them.

Positions come from a third of the way through games of the fallible player on easy and medium deals, and
count if the judge wins at least a quarter of its games from them. Ten moves are played of the solver's line,
and ten of the line that a hint's worker finds. The judge then plays on from each.

Hints come from the fallible player's own wins, so it would flatter them as their judge. Each judge here has
another style, and other luck.
"""

import argparse
from collections.abc import Iterator
from itertools import chain, islice
from statistics import mean, median

from benchmarks.report import print_table
from games import catalogue
from games.coach.analysis.chances import chances_of, model_win
from games.rules import Position, RuleSet, deal, replay
from games.solver import solve
from games.solver.fallible import Habits, play_game

JUDGES = {
    "Hasty": Habits(look_ahead=1, home_at_once=True, misjudgement=1.0),
    "Careful": Habits(look_ahead=3, slips=0.02, digging=0.4, open_place=1.5, needed_at_bottom=1.0),
}
HINTS_FOLLOWED = 10
LEAST_CHANCES = 0.25
JUDGES_SEED = 1 << 40


def positions() -> Iterator[Position]:
    levels = (catalogue.deals(RuleSet.STANDARD, level) for level in list(catalogue.Level)[:2])
    for number in chain.from_iterable(zip(*levels, strict=False)):
        moves = play_game(deal(number), number)
        yield replay(deal(number), moves[: len(moves) // 3])


def judge(name: str, count: int, games: int) -> list[list[object]]:
    def chances(position: Position) -> float:
        return chances_of(position, games, seed=JUDGES_SEED, habits=JUDGES[name]).share

    # The figure that picks a position has luck in it, so the one compared with comes from other games.
    picked = (
        each for each in positions() if chances_of(each, 40, habits=JUDGES[name]).share >= LEAST_CHANCES
    )
    starts = list(islice(picked, count))
    before = [chances(start) for start in starts]
    solvers = [solve(start, positions=5_000_000).line for start in starts]
    hints = [model_win(start) or line for start, line in zip(starts, solvers, strict=True)]
    rows: list[list[object]] = []
    for source, lines in {"solver": solvers, "hint": hints}.items():
        after = [
            chances(replay(start, line[:HINTS_FOLLOWED])) for start, line in zip(starts, lines, strict=True)
        ]
        halved = sum(later <= earlier / 2 for earlier, later in zip(before, after, strict=True))
        shares = [f"{mean(figures):.0%}" for figures in (before, after)]
        rows.append([name, source, *shares, f"{halved} of {len(starts)}", f"{median(map(len, lines)):.0f}"])
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=50)
    parser.add_argument("--games", type=int, default=100, help="that a judge plays for each figure")
    args = parser.parse_args()
    rows = [row for name in JUDGES for row in judge(name, args.positions, args.games)]
    heads = ["Judge", "Line", "Chances before", "After", "Halved", "Median length"]
    print_table(f"After {HINTS_FOLLOWED} moves of a winning line", heads, rows)


if __name__ == "__main__":
    main()
