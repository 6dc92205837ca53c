"""Whether a game is as good as won: no card needs to be built on a pile any more."""

from collections.abc import Iterator
from typing import cast

from games.rules.cards import SUITS, Direction
from games.rules.moves import Home, Reshuffle
from games.rules.positions import Pile, Position

# The search runs while a move is answered, so it gives up early and then claims nothing.
_MOST_CHOICES = 100

Finish = tuple[Home | Reshuffle, ...]
_Tops = dict[str, int]
"""The top rank of each suit's foundation, in one direction."""


def finishing_moves(position: Position) -> tuple[Home, ...] | None:
    """Foundation moves alone that win from here, or None."""
    return cast(tuple[Home, ...] | None, _finish(position, 0))


def finishing_line(position: Position) -> Finish | None:
    """Foundation moves that win from here with as few of the reshuffles left as will do, or None."""
    line = _finish(position, position.reshuffles_left)
    while line and (spent := line.count(Reshuffle())) and (thriftier := _finish(position, spent - 1)):
        line = thriftier
    return line


def _finish(position: Position, reshuffles: int) -> Finish | None:
    tried: set[tuple[object, ...]] = set()

    def search(piles: list[Pile], up: _Tops, down: _Tops, left: int) -> Finish | None:
        forced = tuple(_play_forced_moves(piles, up, down))
        if not any(piles):
            return forced
        key = (*piles, *up.values(), left)
        if key in tried or len(tried) >= _MOST_CHOICES or not _could_all_go_home(piles, up, down, left):
            return None
        tried.add(key)
        for source, pile in enumerate(piles):
            for direction, tops in ((Direction.UP, up), (Direction.DOWN, down)):
                if pile and pile[-1].rank == tops[pile[-1].suit] + direction.step:
                    rest = [*piles[:source], pile[:-1], *piles[source + 1 :]]
                    new_up, new_down = dict(up), dict(down)
                    (new_up if tops is up else new_down)[pile[-1].suit] += direction.step
                    if line := search(rest, new_up, new_down, left):
                        return (*forced, Home(source, direction), *line)
        if left and (line := search(_reshuffled(piles), up, down, left - 1)):
            return (*forced, Reshuffle(), *line)
        return None

    up, down = (dict(zip(SUITS, tops, strict=True)) for tops in (position.up, position.down))
    return search(list(position.piles), up, down, reshuffles) or None


def _play_forced_moves(piles: list[Pile], up: _Tops, down: _Tops) -> Iterator[Home]:
    """Send home each card whose twin is already there: it has one place to go, and may as well go now."""
    moved = True
    while moved:
        moved = False
        for source in range(len(piles)):
            while piles[source]:
                rank, suit = piles[source][-1]
                if rank == up[suit] + 1 and rank >= down[suit]:
                    up[suit], direction = rank, Direction.UP
                elif rank == down[suit] - 1 and rank <= up[suit]:
                    down[suit], direction = rank, Direction.DOWN
                else:
                    break
                piles[source], moved = piles[source][:-1], True
                yield Home(source, direction)


def _could_all_go_home(piles: list[Pile], up: _Tops, down: _Tops, reshuffles: int) -> bool:
    """A quick test that most positions fail: let either copy of a card serve both foundations."""
    highest, lowest = dict(up), dict(down)
    while piles := [pile for pile in piles if pile]:
        moved = False
        for source, pile in enumerate(piles):
            for rank, suit in reversed(pile):
                fits_up = up[suit] < rank <= highest[suit] + 1
                fits_down = lowest[suit] - 1 <= rank < down[suit]
                if not (fits_up or fits_down):
                    break
                if fits_up:
                    highest[suit] = max(highest[suit], rank)
                if fits_down:
                    lowest[suit] = min(lowest[suit], rank)
                piles[source], moved = piles[source][:-1], True
        if not moved:
            if not reshuffles:
                return False
            piles, reshuffles = _reshuffled(piles), reshuffles - 1
    return True


def _reshuffled(piles: list[Pile]) -> list[Pile]:
    return [pile[1:] + pile[:1] for pile in piles]
