"""Lines of play: the positions that a player passed through, and wins that the rules have checked."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from games import catalogue
from games.rules import (
    PILE_NAMES,
    Build,
    Card,
    Direction,
    Home,
    IllegalMoveError,
    Line,
    Move,
    Position,
    Record,
    Reshuffle,
    RuleSet,
    Transfer,
    connects,
    deal,
    finishing_moves,
    play,
    positions_along,
    refusal,
    take_back,
)

Moves = tuple[Move, ...]
Spots = set[int | tuple[str, Direction]]
"""Piles by index, and foundations by suit and direction."""

_LONGEST_RETREAT = 200
_MOST_LEFT_OUT = 12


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


@dataclass(frozen=True, slots=True)
class PlayedPositions:
    skipped: int
    """Moves of the line that come before the first position."""
    positions: tuple[Position, ...]
    moves: Moves
    """`moves[i]` leads from `positions[i]` to the next."""

    def stretches(self) -> list[range]:
        """Runs of positions joined by moves that can be played straight back: all winnable, or all lost."""
        steps = enumerate(zip(self.positions, self.moves, strict=False), 1)
        breaks = [index for index, (before, move) in steps if not _reverse(before, move)]
        return [range(first, stop) for first, stop in pairwise([0, *breaks, len(self.positions)])]

    def retreat(self, start: int, goal: int) -> Moves | None:
        """Moves that lead back from one position to an earlier one of its stretch, unless the way is long."""
        first_visit = {self.positions[index]: index for index in range(start, goal - 1, -1)}
        moves: list[Move] = []
        index = first_visit[self.positions[start]]
        while index > goal:
            back = _reverse(self.positions[index - 1], self.moves[index - 1])
            if back is None or len(moves) == _LONGEST_RETREAT:
                return None
            moves.append(back)
            index = first_visit[self.positions[index - 1]]
        return tuple(moves)


def positions_of(record: Record) -> PlayedPositions:
    return PlayedPositions(0, tuple(positions_along(record.start, record.moves)), record.moves)


def played_positions(line: Line, most: int | None = None) -> PlayedPositions:
    """The positions of the line's last moves, or of all of them."""
    skipped = 0 if most is None else max(0, line.depth - most)
    positions, moves = [line.position], []
    for index in reversed(range(skipped, line.depth)):
        move, suit = line.step(index)
        positions.append(take_back(positions[-1], move, suit))
        moves.append(move)
    return PlayedPositions(skipped, tuple(reversed(positions)), tuple(reversed(moves)))


def _reverse(before: Position, move: Move) -> Move | None:
    """The legal move that takes `move` back, if there is one."""
    match move:
        case Transfer(suit, direction):
            return Transfer(suit, direction.opposite)
        case Build(source, target) if len(pile := before.piles[source]) > 1:
            return Build(target, source) if connects(pile[-1], pile[-2], before.rules) else None
        case _:
            return None


def spots_used(position: Position, move: Move) -> Spots:
    """Moves that share no spot can be played in either order."""
    match move:
        case Build(source, target):
            return {source, target}
        case Home(source, direction):
            return {source, (position.piles[source][-1].suit, direction)}
        case Transfer(suit):
            return {(suit, direction) for direction in Direction}
        case Reshuffle():
            return set(range(len(PILE_NAMES)))


def spots_along(position: Position, line: Sequence[Move]) -> list[Spots]:
    return list(map(spots_used, positions_along(position, line), line))


def moves_needed(goal: int, uses: list[Spots]) -> list[int]:
    """The indexes of the moves that must come before the move at index `goal`, and then its own."""
    needed, spots = [goal], set(uses[goal])
    for index in reversed(range(goal)):
        if uses[index] & spots:
            needed.append(index)
            spots |= uses[index]
    return needed[::-1]


@dataclass(frozen=True, slots=True)
class _Intent:
    move: Move
    card: Card | None = None
    onto: Card | None = None


def repair_line(start: Position, line: Moves, position: Position) -> Moves | None:
    """A line that wins from `position`, made without a search from one that wins from `start`.

    A player who leaves a line has often only played its moves in another order, or parked a card elsewhere.
    So the line is followed card by card, wherever each card now lies, leaving out what cannot be played.
    """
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
