"""Composing short puzzles, by playing backwards from a won game. This needs Numba.

Cards come back from the foundations, which leaves a plain win. One or two more backward moves then hide it,
and those are the moves that the player must find.
"""

import random
from collections.abc import Iterator, Sequence
from itertools import cycle, islice, product
from typing import NamedTuple

from games.coach.analysis.slip_kinds import SlipKind, slip_kind
from games.puzzles.making import HASTY, is_lost, make_puzzle
from games.puzzles.shipped import Puzzle
from games.rules import (
    ACE,
    KING,
    PILE_NAMES,
    SUITS,
    Build,
    Card,
    Direction,
    Home,
    Move,
    Position,
    Reshuffle,
    RuleSet,
    Transfer,
    connects,
    finishing_line,
    foundation_moves,
    legal_moves,
    play,
    replay,
    take_back,
)
from games.solver.fallible import Playouts

_TWINS: dict[str, tuple[int, int]] = {
    SlipKind.WRONG_FOUNDATION: (0, 1),
    SlipKind.WRONG_TWIN: (1, 3),
    SlipKind.HOME_TOO_SOON: (0, 2),
}
"""For the themes that need twins, the fewest and the most pairs that the plain win leaves in the piles."""
_TALLEST_PILE = 6
_RUN_SHARE = 0.45
"""How often a card comes back onto the card before it, as in the runs of a real ending."""
_TRIES_PER_ENDING = 12
_MOST_ENDINGS = 20_000

_Problem = tuple[Position, tuple[Move, ...]]


class NoPuzzleError(Exception):
    pass


class _Way(NamedTuple):
    move: Build | Home
    card: Card


def compose_puzzles(rules: RuleSet, seed: int, themes: Sequence[str]) -> Iterator[Puzzle]:
    """Endless, with the themes in turn. A seed always gives the same puzzles. Raises `NoPuzzleError`."""
    for number, theme in enumerate(cycle(themes)):
        chooser = random.Random(f"{seed}:{rules}:{theme}:{number}")
        puzzle = next(filter(None, (_compose(rules, theme, chooser) for _ in range(_MOST_ENDINGS))), None)
        if puzzle is None:
            raise NoPuzzleError(f"No {theme} puzzle was found under {rules} rules. Try another seed.")
        yield puzzle


def _compose(rules: RuleSet, theme: str, chooser: random.Random) -> Puzzle | None:
    ending = _plain_win(rules, chooser, twins=_TWINS.get(theme))
    # A transfer undoes any choice between two foundations, so there the mistake is to miss the transfer.
    by_transfer = rules is RuleSet.CLASSIC and theme == SlipKind.WRONG_FOUNDATION
    problems = _before_transfers(ending) if by_transfer else _before_builds(ending, theme, chooser)
    for position, answer in islice(problems, _TRIES_PER_ENDING):
        if finishing_line(position) or (playouts := Playouts(position)).wins(0, HASTY):
            continue
        for tempting in dict.fromkeys((*playouts.moves(0, HASTY)[:1], *_rivals(position, answer[0]))):
            if tempting == answer[0] or slip_kind(position, tempting, answer) != theme:
                continue
            if (finish := finishing_line(replay(position, answer))) and is_lost(play(position, tempting)):
                puzzle = make_puzzle(position, tempting, (*answer, *finish))
                if puzzle and puzzle.themes[0] == theme:
                    return puzzle
    return None


def _plain_win(rules: RuleSet, chooser: random.Random, *, twins: tuple[int, int] | None) -> Position:
    """A position that foundation moves win, with one reshuffle at most."""
    lengths = {(suit, direction): 0 for suit in SUITS for direction in Direction}
    if twins:
        # Both copies of a card are in the piles only while its suit's foundations have not passed each other.
        suit, up = chooser.choice(SUITS), chooser.randint(2, 12)
        down = min(12, KING + chooser.randint(*twins) - up)
        lengths[suit, Direction.UP], lengths[suit, Direction.DOWN] = up, down
    for foundation in chooser.sample(list(lengths), chooser.randint(1, 2) if twins else 4):
        lengths[foundation] = lengths[foundation] or chooser.randint(2, 5)
    waiting = [foundation for foundation, length in lengths.items() for _ in range(length)]
    reshuffle_at = chooser.randrange(len(waiting)) if chooser.random() < 0.5 else None
    used = chooser.sample(range(len(PILE_NAMES)), len(waiting) // 4 + chooser.randint(2, 4))

    position = Position(rules, 0, (KING,) * len(SUITS), (ACE,) * len(SUITS), ((),) * len(PILE_NAMES))
    foundation, pile = waiting[0], used[0]
    while waiting:
        has_room = [each for each in used if len(position.piles[each]) < _TALLEST_PILE]
        if not (foundation in waiting and pile in has_room and chooser.random() < _RUN_SHARE):
            foundation, pile = chooser.choice(waiting), chooser.choice(has_room)
        waiting.remove(foundation)
        position = take_back(position, Home(pile, foundation[1]), foundation[0])
        if len(waiting) == reshuffle_at:
            position = take_back(position, Reshuffle(), "")
    return position


def _before_transfers(ending: Position) -> Iterator[_Problem]:
    """Positions one or two transfers earlier, with those transfers."""
    for back in legal_moves(ending):
        position = ending
        for length in (1, 2):
            if isinstance(back, Transfer) and back in legal_moves(position):
                position = play(position, back)
                yield position, (Transfer(back.suit, back.direction.opposite),) * length


def _before_builds(ending: Position, theme: str, chooser: random.Random) -> Iterator[_Problem]:
    """Positions one or two moves earlier, with those moves. The last is a build, which no plain win has."""
    builds = [way for way in _ways_into(ending) if isinstance(way.move, Build)]
    for last in chooser.sample(builds, len(builds)):
        position = take_back(ending, last.move, last.card.suit)
        if _suits_theme(ending, last, theme):
            yield position, (last.move,)
        if ways := [way for way in _ways_into(position) if _suits_theme(position, way, theme)]:
            first = chooser.choice(ways)
            yield take_back(position, first.move, first.card.suit), (first.move, last.move)


def _suits_theme(after: Position, way: _Way, theme: str) -> bool:
    """Whether the move that led here had the rival that a rare theme needs. Most moves have none."""
    card, source = way.card, way.move.source
    match theme, way.move:
        case SlipKind.WRONG_FOUNDATION, Home(_, direction):
            return after.needed(card.suit, direction.opposite) == card
        case SlipKind.WRONG_TWIN, move:
            moved = (source, move.target) if isinstance(move, Build) else (source,)
            return any(pile[-1:] == (card,) for index, pile in enumerate(after.piles) if index not in moved)
        case SlipKind.LOST_PLACE, Build(_, target):
            return len(after.piles[target]) == 2
        case SlipKind.HOME_TOO_SOON, Build(_, target):
            return any(after.piles[target][-2] == after.needed(card.suit, each) for each in Direction)
        case _:
            return theme in (SlipKind.BURIED_CARD, SlipKind.EARLY_RESHUFFLE)


def _ways_into(position: Position) -> Iterator[_Way]:
    """The builds and foundation moves that could have led here."""
    sources = _sources(position)
    for target, pile in enumerate(position.piles):
        if len(pile) > 1 and connects(pile[-1], pile[-2], position.rules):
            yield from (_Way(Build(source, target), pile[-1]) for source in sources if source != target)
    for suit, (direction, base) in product(SUITS, ((Direction.UP, ACE), (Direction.DOWN, KING))):
        if (card := position.foundation_top(suit, direction)).rank != base:
            yield from (_Way(Home(source, direction), card) for source in sources)


def _sources(position: Position) -> list[int]:
    """Every pile that has cards, and one that has none."""
    filled = [index for index, pile in enumerate(position.piles) if pile]
    return [*filled, position.piles.index(())]


def _rivals(position: Position, right: Move) -> list[Move]:
    """The moves of the right move's card, of the card that it goes on, or of a twin. A transfer's go home."""
    if not isinstance(right, Build | Home):
        return [*foundation_moves(position)]
    piles = (right.source, right.target) if isinstance(right, Build) else (right.source,)
    cards = {position.piles[pile][-1] for pile in piles}
    moves = (move for move in legal_moves(position) if isinstance(move, Build | Home))
    return [move for move in moves if position.piles[move.source][-1] in cards]
