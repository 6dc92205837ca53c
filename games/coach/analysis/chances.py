"""Winning chances: the share of its games that the model player wins from a position.

They are an estimate and never a proof: 0 does not mean lost. The games are seeded, so every run gives
the same figures. This needs Numba, so web processes read stored figures instead.
"""

from collections.abc import Container, Iterator
from dataclasses import dataclass
from math import ceil, hypot, log2, sqrt

from games.coach.analysis.lines import Moves
from games.coach.analysis.throttle import throttle
from games.rules import ALL_CARDS, Build, Home, Move, Position, connects, legal_moves, play, replay
from games.solver import tidy
from games.solver.fallible import FALLIBLE, Habits, Playouts

GAMES = 200
"""Gives a figure to within 7 points, 19 times in 20."""
GAMES_TO_CHOOSE = 800
"""Shared among all the plays of a position."""
STANDARD_ERRORS = 3
"""A game offers a hundred falls to choose from, so one must be this rare to count as more than noise."""

_CHOOSING_SEED = 1 << 32
_WINS_COMPARED = 10


@dataclass(frozen=True, slots=True)
class Chances:
    wins: int = 0
    games: int = 0
    cards_home: int = 0
    """Summed over the games. It tells positions apart when none of their games is won."""

    def __add__(self, other: "Chances") -> "Chances":
        return Chances(self.wins + other.wins, self.games + other.games, self.cards_home + other.cards_home)

    @property
    def share(self) -> float:
        return self.wins / self.games

    @property
    def noise(self) -> float:
        """The standard error of `share`. A win and a loss are added, so that no sample claims certainty."""
        share = (self.wins + 1) / (self.games + 2)
        return sqrt(share * (1 - share) / self.games)

    @property
    def promise(self) -> float:
        """For ranking: the chances, and at a tenth of their weight, how far the games get."""
        return self.share + self.cards_home / (10 * ALL_CARDS * self.games)

    def is_clearly_above(self, other: "Chances") -> bool:
        return self.share - other.share > STANDARD_ERRORS * hypot(self.noise, other.noise)

    def is_close_to(self, other: "Chances") -> bool:
        return abs(self.share - other.share) <= 2 * hypot(self.noise, other.noise)


@dataclass(frozen=True, slots=True)
class Play:
    """One move, or a few that a person thinks of as one, with the chances after it."""

    moves: tuple[Move, ...]
    chances: Chances


def chances_of(
    position: Position, games: int = GAMES, *, seed: int = 0, habits: Habits = FALLIBLE
) -> Chances:
    """Plays the games with seeds from `seed` on. Sharing seeds makes near positions easier to compare."""
    throttle()
    playouts = Playouts(position)
    results = [playouts.cards_home(seed + game, habits) for game in range(games)]
    return Chances(results.count(ALL_CARDS), games, sum(results))


def chances_by_move(position: Position, games: int = GAMES) -> dict[Move, Chances]:
    """The chances after each legal move."""
    return {move: chances_of(play(position, move), games) for move in legal_moves(position)}


def best_play(
    position: Position, *, avoid: Container[Position] = (), games: int = GAMES_TO_CHOOSE
) -> Play | None:
    """The most promising play that enters no position in `avoid`, or None if there is no such play.

    Each round drops the worse half. The winner's figure comes from other games than those that chose it,
    since the luck that helped it win would flatter it.
    """
    ends = {moves: replay(position, moves) for moves in short_plays(position, avoid)}
    if not ends:
        return None
    scores = dict.fromkeys(ends, Chances())
    rounds, seed = ceil(log2(len(ends))), _CHOOSING_SEED
    for _ in range(rounds):
        each = max(1, games // (rounds * len(scores)))
        scores = {moves: score + chances_of(ends[moves], each, seed=seed) for moves, score in scores.items()}
        ranked = sorted(scores, key=lambda moves: (-scores[moves].promise, len(moves)))
        scores = {moves: scores[moves] for moves in ranked[: ceil(len(ranked) / 2)]}
        seed += each
    (best,) = scores
    return Play(best, chances_of(ends[best]))


def short_plays(position: Position, avoid: Container[Position] = ()) -> Iterator[tuple[Move, ...]]:
    """The legal moves. A build goes on until it has moved a whole run, or freed a card to go home."""
    for move in legal_moves(position):
        if isinstance(move, Build):
            yield from _carries(position, move, avoid)
        elif play(position, move) not in avoid:
            yield (move,)


def _carries(position: Position, move: Build, avoid: Container[Position]) -> Iterator[tuple[Move, ...]]:
    carried: tuple[Move, ...] = ()
    while (position := play(position, move)) not in avoid:
        carried += (move,)
        source, target = position.piles[move.source], position.piles[move.target]
        if not source or not connects(source[-1], target[-1], position.rules):
            yield carried
            return
        for home in legal_moves(position):
            if isinstance(home, Home) and home.source == move.source and play(position, home) not in avoid:
                yield (*carried, home)


def model_win(position: Position) -> Moves | None:
    """The shortest of the model player's first wins, easier for a person to follow than the solver's."""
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
