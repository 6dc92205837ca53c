"""A winning line together with the positions along it."""

from collections.abc import Iterable
from dataclasses import dataclass

from games import catalogue
from games.rules import IllegalMoveError, Move, Position, RuleSet, deal, positions_along

Moves = tuple[Move, ...]


@dataclass(frozen=True, slots=True)
class VerifiedWin:
    moves: Moves
    steps: dict[Position, int]
    """For each position on the way, the moves that come before its last visit."""

    def line_from(self, position: Position) -> Moves | None:
        step = self.steps.get(position)
        return None if step is None else self.moves[step:]


def verify_win(start: Position, moves: Iterable[Move]) -> VerifiedWin | None:
    """The win, if the rules replay it to a win."""
    line = tuple(moves)
    try:
        positions = list(positions_along(start, line))
    except IllegalMoveError:
        return None
    return (
        VerifiedWin(line, {position: step for step, position in enumerate(positions)})
        if positions[-1].is_won
        else None
    )


def catalogue_win(rules: RuleSet, number: int | None) -> VerifiedWin | None:
    entry = catalogue.lookup(rules, number) if number else None
    return verify_win(deal(entry.deal, rules), entry.line) if entry else None
