"""Whether a win is plain: obvious moves, made without looking ahead, bring every card home."""

import random
from collections.abc import Iterator, Sequence

from games.rules import (
    Build,
    Direction,
    Move,
    Position,
    Reshuffle,
    connects,
    finishing_line,
    foundation_moves,
    legal_moves,
    positions_along,
    replay,
)

_GAMES = 6
"""Each picks among the obvious moves differently. If one loses, there is still something to decide."""


def decides(start: Position, position: Position) -> bool:
    """Whether a puzzle that began at `start` is as good as won. True proves that it can be won."""
    if position.is_won or finishing_line(position):
        return True
    if not obvious_play_wins(position):
        return False
    # Where obvious play wins from the start, the puzzle is to make those moves before reshuffling.
    return position.reshuffles_left < start.reshuffles_left or not obvious_play_wins(start)


def moves_to_decide(start: Position, line: Sequence[Move]) -> int:
    """How many moves of a winning line solve the puzzle."""
    return next(
        step for step, each in enumerate(positions_along(start, line)) if step and decides(start, each)
    )


def obvious_play_wins(position: Position) -> bool:
    return all(_play_out(position, seed) for seed in range(_GAMES))


def obvious_win(position: Position) -> tuple[Move, ...] | None:
    """The moves of any one game that obvious play wins."""
    return next(filter(None, (_play_out(position, seed) for seed in range(_GAMES))), None)


def _play_out(position: Position, seed: int) -> tuple[Move, ...] | None:
    """This ends, since each play leaves fewer cards, runs or reshuffles, or frees a card to go home."""
    chooser = random.Random(seed)
    line: list[Move] = []
    while plays := _obvious_plays(position):
        line += (moves := chooser.choice(plays))
        position = replay(position, moves)
    return tuple(line) if position.is_won else None


def _obvious_plays(position: Position) -> list[tuple[Move, ...]]:
    """Send a card home, else free a needed card, else uncover any card, else reshuffle."""
    if homes := foundation_moves(position):
        return [(move,) for move in homes]
    digs = [dig for move in legal_moves(position) if isinstance(move, Build) for dig in _dig(position, move)]
    freeing = [moves for moves, frees_needed in digs if frees_needed]
    if plays := freeing or [moves for moves, _ in digs]:
        return plays
    return [(Reshuffle(),)] if position.reshuffles_left and not position.is_won else []


def _dig(position: Position, move: Build) -> Iterator[tuple[tuple[Move, ...], bool]]:
    """Carry a run away, as far as a needed card or else the card beneath the run, and say which it was."""
    pile = position.piles[move.source]
    for carried, (card, beneath) in enumerate(zip(pile[::-1], pile[-2::-1], strict=False), 1):
        is_needed = any(beneath == position.needed(beneath.suit, direction) for direction in Direction)
        if is_needed or not connects(card, beneath, position.rules):
            yield (move,) * carried, is_needed
            return
