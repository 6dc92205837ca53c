"""Games of a modelled player, in the terms of the rules."""

from collections.abc import Iterator
from typing import Any, cast

from games.rules import ALL_CARDS, Build, Card, Direction, Home, Move, Position, Reshuffle, RuleSet, Transfer
from games.solver.codes import CARDS, CODES
from games.solver.fallible.habits import FALLIBLE, MAX_LOOK_AHEAD, Habits
from games.solver.solving import SolverUnavailableError, is_available

_SEEDS = 1 << 63


class Playouts:
    """Any number of games from one position. The same seed and habits give the same game."""

    def __init__(self, position: Position) -> None:
        if not is_available():
            raise SolverUnavailableError
        from games.solver.engine.records import allocate
        from games.solver.fallible.player import Playout, play_out

        self._play_out = play_out
        self._playout = cast(Any, allocate(Playout))
        start = self._playout["start"]
        piles = self._piles = start["piles"][0]
        for index, pile in enumerate(position.piles):
            piles[index, : len(pile)] = [CODES[card] for card in pile]
        start["heights"] = [len(pile) for pile in position.piles]
        start["up"], start["down"] = position.up, position.down
        start["reshuffles"], start["classic"] = position.reshuffles_left, position.rules is RuleSet.CLASSIC

    def put(self, card: Card, pile: int, place: int) -> None:
        """Replace one card of the starting position. Place 0 is a pile's bottom."""
        self._piles[pile, place] = CODES[card]

    def cards_home(self, seed: int, habits: Habits = FALLIBLE) -> int:
        """How far one game gets."""
        if not 1 <= habits.look_ahead <= MAX_LOOK_AHEAD:
            raise ValueError(f"A player looks 1 to {MAX_LOOK_AHEAD} steps ahead, not {habits.look_ahead}.")
        return ALL_CARDS - self._play_out(self._playout, habits, seed % _SEEDS)

    def wins(self, seed: int, habits: Habits = FALLIBLE) -> bool:
        return self.cards_home(seed, habits) == ALL_CARDS

    def cards_left(self) -> list[Card]:
        """What the latest game left in the piles."""
        table = self._playout["table"][0]
        piles = zip(table["piles"], table["heights"].tolist(), strict=True)
        return [CARDS[code] for pile, height in piles for code in pile[:height].tolist()]

    def moves(self, seed: int, habits: Habits = FALLIBLE) -> tuple[Move, ...]:
        self.cards_home(seed, habits)
        turns = self._playout["turns"][0, : self._playout["turn_count"][0]].tolist()
        return tuple(move for turn in turns for move in _spelled(*turn))


def play_game(position: Position, seed: int, habits: Habits = FALLIBLE) -> tuple[Move, ...]:
    """The moves of one whole game, to a win or until the player sees no way on."""
    return Playouts(position).moves(seed, habits)


def game_seed(deal: int, game: int) -> int:
    """A seed for a deal's first, second or later game, so that no two deals share their luck."""
    return deal << 32 | game


def _spelled(source: int, target: int, carried: int, transfers: int, sign: int, card: int) -> Iterator[Move]:
    yield from [Build(source, target)] * carried
    if sign:
        direction = Direction.UP if sign > 0 else Direction.DOWN
        yield from [Transfer(CARDS[card].suit, direction)] * transfers
        yield Home(source, direction)
    elif not carried:
        yield Reshuffle()
