"""Carrying a winning line over to a position close by, without a search.

A player who leaves a line has often only played its moves in another order, or parked a card elsewhere.
So the line is followed card by card, wherever each card now lies, leaving out what cannot be played.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from games.coach.analysis.verified_win import Moves
from games.rules import (
    Build,
    Card,
    Home,
    Move,
    Position,
    Reshuffle,
    finishing_moves,
    play,
    positions_along,
    refusal,
)

_MOST_LEFT_OUT = 12


@dataclass(frozen=True, slots=True)
class _Intent:
    move: Move
    card: Card | None = None
    onto: Card | None = None


def repair_line(start: Position, line: Moves, position: Position) -> Moves | None:
    """A line that wins from `position`, made from one that wins from `start`."""
    # Looking in other piles finds a parked card, but may take its twin by mistake: try both ways.
    return _follow(start, line, position, roam=False) or _follow(start, line, position, roam=True)


def _intent(before: Position, move: Move) -> _Intent:
    match move:
        case Build(source, target):
            return _Intent(move, before.piles[source][-1], before.piles[target][-1])
        case Home(source):
            return _Intent(move, before.piles[source][-1])
        case _:
            return _Intent(move)


def _follow(start: Position, line: Moves, position: Position, *, roam: bool) -> Moves | None:
    moves: list[Move] = []
    is_reshuffle_ahead, left_out = position.reshuffles_left < start.reshuffles_left, 0
    for played, (before, planned) in enumerate(zip(positions_along(start, line), line, strict=False)):
        if position == before:
            return (*moves, *line[played:])
        if is_reshuffle_ahead and isinstance(planned, Reshuffle):
            is_reshuffle_ahead = False
            continue
        ways = _ways(position, _intent(before, planned), roam=roam)
        if move := next((way for way in ways if not refusal(position, way)), None):
            position = play(position, move)
            moves.append(move)
        elif (left_out := left_out + 1) > _MOST_LEFT_OUT:
            break
    rest = () if position.is_won else finishing_moves(position)
    return None if rest is None else (*moves, *rest)


def _ways(position: Position, intent: _Intent, *, roam: bool) -> Iterator[Move]:
    def piles_showing(card: Card | None, expected: int) -> list[int]:
        if position.piles[expected][-1:] == (card,):
            return [expected]
        return [index for index, pile in enumerate(position.piles) if pile[-1:] == (card,)] if roam else []

    match intent.move:
        case Build(source, target):
            for found in piles_showing(intent.card, source):
                yield from (Build(found, other) for other in piles_showing(intent.onto, target))
        case Home(source, direction):
            yield from (Home(found, direction) for found in piles_showing(intent.card, source))
        case move:
            yield move
