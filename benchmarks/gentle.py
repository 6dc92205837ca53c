"""Are the gentle deals gentle? `python -m benchmarks.gentle [--games N]`

Every gentle deal is played with seeds that took no part in arranging or grading it. The greedy player had no
say in either. The games are seeded, so the figures do not depend on the machine.
"""

import argparse
from collections.abc import Sequence
from statistics import fmean

from benchmarks.report import print_table
from drivers.greedy import greedy_game
from games import catalogue
from games.catalogue import SLOPE, Level
from games.catalogue.arranging import neighbours_in
from games.catalogue.grading import FRESH_GAMES
from games.rules import Reshuffle, RuleSet, deal, replay
from games.solver.fallible import CASUAL, FALLIBLE, RANDOM, Playouts, game_seed

MODELS = {"casual": CASUAL, "fallible": FALLIBLE, "random": RANDOM}
TARGETS = (
    "Targets for step 0, which a new visitor gets: casual 70%, fallible 65%, greedy 50%. Random: under 5%."
)


def measure(rules: RuleSet, numbers: Sequence[int], games: int) -> list[str]:
    wins = dict.fromkeys([*MODELS, "greedy"], 0.0)
    greedy_wins = []
    for number in numbers:
        start = deal(number, rules)
        playouts, seeds = Playouts(start), [game_seed(number, FRESH_GAMES + game) for game in range(games)]
        for name, habits in MODELS.items():
            wins[name] += fmean(playouts.wins(seed, habits) for seed in seeds)
        # One game a deal, as this player is a hundred times slower.
        if replay(start, moves := greedy_game(start, seeds[0])).is_won:
            wins["greedy"] += 1
            greedy_wins.append(moves)
    return [
        *(f"{total / len(numbers):.1%}" for total in wins.values()),
        f"{fmean(map(len, greedy_wins)):.0f}",
        f"{fmean(moves.count(Reshuffle()) for moves in greedy_wins):.1f}",
        f"{fmean(neighbours_in(deal(number).piles) for number in numbers):.1f}",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10, help="games of each model on each deal")
    games, rows = parser.parse_args().games, []
    for rules in RuleSet:
        steps = catalogue.gentle_steps(rules)
        groups = {f"step {step}": [n for n in steps if steps[n] == step] for step in range(len(SLOPE))}
        groups["easy"] = list(catalogue.deals(rules, Level.EASY)[:300])
        rows += [(rules, name, len(deals), *measure(rules, deals, games)) for name, deals in groups.items()]
    heads = ("Rules", "Deals", "Count", *MODELS, "greedy", "Its wins' moves", "Reshuffles", "Neighbours")
    print_table(f"Fresh games won. {TARGETS}", heads, rows)


if __name__ == "__main__":
    main()
