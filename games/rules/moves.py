"""The four kinds of move, and their notation."""

from collections.abc import Iterable
from dataclasses import dataclass

from games.rules.cards import SUITS, Direction
from games.rules.errors import NotationError, Phrase, quoted
from games.rules.positions import PILE_NAMES


@dataclass(frozen=True, slots=True)
class Build:
    """The top card of one pile onto another."""

    source: int
    target: int

    def __str__(self) -> str:
        return PILE_NAMES[self.source] + PILE_NAMES[self.target]


@dataclass(frozen=True, slots=True)
class Home:
    """The top card of a pile to a foundation of its suit."""

    source: int
    direction: Direction

    def __str__(self) -> str:
        return PILE_NAMES[self.source] + self.direction


@dataclass(frozen=True, slots=True)
class Transfer:
    """The top card of a suit's other foundation onto the one that runs in `direction`."""

    suit: str
    direction: Direction

    def __str__(self) -> str:
        return f"x{self.suit.lower()}{self.direction}"


@dataclass(frozen=True, slots=True)
class Reshuffle:
    """The bottom card of every pile to its top."""

    def __str__(self) -> str:
        return "r"


Move = Build | Home | Transfer | Reshuffle

_PILES = range(len(PILE_NAMES))
_EVERY_MOVE: list[Move] = [
    *(Build(source, target) for source in _PILES for target in _PILES),
    *(Home(source, direction) for source in _PILES for direction in Direction),
    *(Transfer(suit, direction) for suit in SUITS for direction in Direction),
    Reshuffle(),
]
_MOVES = {str(move): move for move in _EVERY_MOVE}


def parse_move(text: str) -> Move:
    # Only ASCII folds: the Kelvin sign would otherwise name pile k.
    move = _MOVES.get(text.lower()) if text.isascii() else None
    if move is None:
        raise NotationError(
            Phrase("%(text)s is not a move. Moves look like ab, a+, a-, r or xh+.", text=quoted(text))
        )
    return move


def parse_moves(text: str) -> tuple[Move, ...]:
    return tuple(map(parse_move, text.split()))


def format_moves(moves: Iterable[Move]) -> str:
    return " ".join(map(str, moves))
