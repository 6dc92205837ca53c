"""Grade a deal by how often the fallible player wins it.

A deal is sampled in stages and dropped at the first stage that it fails, so most cost a few games. That
loses some deals that would have passed, which does no harm: there are always more.
"""

from typing import NamedTuple

from games.catalogue.entries import Entry, Level, pack_line
from games.rules import Position, RuleSet, replay
from games.solver import solve, tidy
from games.solver.fallible import CASUAL, Playouts, game_seed

FRESH_GAMES = 1000
"""A deal's games from this one on take no part in grading, so they can check it without bias."""

SOLVER_POSITIONS = 2_000_000
"""A hard deal that the solver cannot win within this budget is passed over."""

_WINS_COMPARED = 10
_CASUAL_GAMES = 200


class Stage(NamedTuple):
    """After this many playouts in all, the wins must lie between these two counts."""

    playouts: int
    fewest_wins: int
    most_wins: int


def _at_least(*stages: tuple[int, int]) -> tuple[Stage, ...]:
    return tuple(Stage(playouts, wins, playouts) for playouts, wins in stages)


_MEDIUM = (Stage(5, 1, 5), Stage(30, 2, 8), Stage(60, 5, 14), Stage(100, 10, 20))
_HARD = (Stage(100, 0, 0),)
_GENTLE = _at_least((10, 2), (40, 20))

STAGES = {
    (RuleSet.STANDARD, Level.EASY): _at_least((2, 1), (8, 2), (24, 6), (50, 15), (100, 33), (200, 72)),
    (RuleSet.STANDARD, Level.MEDIUM): _MEDIUM,
    (RuleSet.STANDARD, Level.HARD): _HARD,
    (RuleSet.STANDARD, Level.GENTLE): _GENTLE,
    (RuleSet.CLASSIC, Level.EASY): _at_least((1, 1), (5, 3), (16, 9), (40, 23), (100, 60)),
    (RuleSet.CLASSIC, Level.MEDIUM): _MEDIUM,
    (RuleSet.CLASSIC, Level.HARD): _HARD,
    (RuleSet.CLASSIC, Level.GENTLE): _GENTLE,
}
"""The last stage defines the level. All levels judge the same first 100 games, so no shuffle passes two."""


def grade(number: int, start: Position, level: Level) -> Entry | None:
    """The deal's entry, if it is of that level and a win is found."""
    stages, playouts = STAGES[start.rules, level], Playouts(start)
    seeds = winning_seeds(playouts, number, stages)
    if seeds is None:
        return None
    if seeds:
        # The player's own wins need no foresight, so they make hints that a person can see the point of.
        shortest = min(map(playouts.moves, seeds[:_WINS_COMPARED]), key=len)
        line = tidy(start, shortest)
    else:
        line = solve(start, positions=SOLVER_POSITIONS).line
    if not replay(start, line).is_won:
        return None
    casual = _casual_percent(playouts, number) if level is Level.GENTLE else None
    return Entry(number, start.rules, level, len(seeds), stages[-1].playouts, pack_line(line), casual)


def _casual_percent(playouts: Playouts, number: int) -> int:
    wins = sum(playouts.wins(game_seed(number, game), CASUAL) for game in range(_CASUAL_GAMES))
    return 100 * wins // _CASUAL_GAMES


def winning_seeds(playouts: Playouts, number: int, stages: tuple[Stage, ...]) -> list[int] | None:
    """The seeds of the games won, or None if the deal fails a stage."""
    seeds: list[int] = []
    played = 0
    for stage in stages:
        while played < stage.playouts:
            seed = game_seed(number, played)
            played += 1
            if playouts.wins(seed):
                seeds.append(seed)
            if len(seeds) > stage.most_wins or len(seeds) + stage.playouts - played < stage.fewest_wins:
                return None
    return seeds
