"""Whether a win is plain: obvious moves, made without looking ahead, bring every card home."""

import random
from collections.abc import Iterator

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
    replay,
)

_GAMES = 6
"""Each picks among the obvious moves differently. If one loses, there is still something to decide."""


def is_plain_win(position: Position) -> bool:
    """True proves that the position can be won."""
    return position.is_won or bool(finishing_line(position)) or obvious_play_wins(position)


def obvious_play_wins(position: Position) -> bool:
    return all(_wins(position, random.Random(seed)) for seed in range(_GAMES))


def _wins(position: Position, chooser: random.Random) -> bool:
    """This ends, since each play leaves fewer cards, runs or reshuffles, or frees a card to go home."""
    while plays := _obvious_plays(position):
        position = replay(position, chooser.choice(plays))
    return position.is_won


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
