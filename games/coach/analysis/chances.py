"""Winning chances: the share of its games that a model player wins from a position.

Players see the planner's. The fallible player is weaker and quicker, and serves as a second opinion.

They are an estimate and never a proof: 0 does not mean lost. The games are seeded, so every run gives
the same figures. This needs Numba, so web processes read stored figures instead.
"""

from dataclasses import dataclass
from itertools import islice
from math import hypot, sqrt

from games.coach.analysis.lines import Moves
from games.coach.analysis.throttle import throttle
from games.rules import Position, replay
from games.solver import Planner, tidy
from games.solver.fallible import FALLIBLE, Habits, Playouts

GAMES = 200
"""Gives a figure to within 7 points, 19 times in 20."""
STANDARD_ERRORS = 3
"""A game offers a hundred falls to choose from, so one must be this rare to count as more than noise."""

_SETUP_WORK = 8_000
"""Setting up the planner, or spelling out a win, takes about as long as looking at this many positions."""
_WINS_COMPARED = 10


@dataclass(frozen=True, slots=True)
class Chances:
    wins: int = 0
    games: int = 0

    def __add__(self, other: "Chances") -> "Chances":
        return Chances(self.wins + other.wins, self.games + other.games)

    @property
    def share(self) -> float:
        return self.wins / self.games

    @property
    def noise(self) -> float:
        """The standard error of `share`. A win and a loss are added, so that no sample claims certainty."""
        share = (self.wins + 1) / (self.games + 2)
        return sqrt(share * (1 - share) / self.games)

    def is_clearly_above(self, other: "Chances") -> bool:
        return self.share - other.share > STANDARD_ERRORS * hypot(self.noise, other.noise)


class Trials:
    """Plays the planner's games, each batch with the next seed, and counts the work in positions."""

    def __init__(self) -> None:
        self.work = 0
        self._seed = 0

    def chances(self, position: Position, games: int, *, width: int = 1) -> Chances:
        planner, wins = self._planner(position, width), 0
        for _ in range(games):
            throttle()
            wins += planner.count_wins(1)
        self.work += planner.searched
        return Chances(wins, games)

    def wins(self, position: Position, most: int, games: int) -> list[Moves]:
        """The first `most` winning lines that `games` games find."""
        planner = self._planner(position, 1)
        lines = list(islice(planner.winning_lines(games), most))
        self.work += planner.searched + _SETUP_WORK * len(lines)
        return lines

    def _planner(self, position: Position, width: int) -> Planner:
        self._seed += 1
        self.work += _SETUP_WORK
        return Planner(position, self._seed, width=width)


def chances_of(
    position: Position, games: int = GAMES, *, seed: int = 0, habits: Habits = FALLIBLE
) -> Chances:
    """The fallible player's, with seeds from `seed` on. Shared seeds make positions easier to compare."""
    throttle()
    playouts = Playouts(position)
    return Chances(sum(playouts.wins(seed + game, habits) for game in range(games)), games)


def model_win(position: Position) -> Moves | None:
    """The shortest of the fallible player's first wins, easier for a person to follow than the solver's."""
    playouts, wins = Playouts(position), []
    for seed in range(GAMES):
        if playouts.wins(seed):
            wins.append(playouts.moves(seed))
            if len(wins) == _WINS_COMPARED:
                break
    if not wins:
        return None
    shortest = min(wins, key=len)
    line = tidy(position, shortest)
    return line if replay(position, line).is_won else None
