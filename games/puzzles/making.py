"""Cutting puzzles from played-out games. The same seed gives the same puzzles. This needs Numba."""

import random
from bisect import bisect_left
from collections.abc import Iterator
from itertools import chain, count, pairwise
from math import log10

from games import catalogue
from games.coach.analysis.slip_kinds import slip_kind
from games.coach.analysis.traps import has_trap
from games.puzzles.plain_wins import moves_to_decide, obvious_play_wins
from games.puzzles.shipped import Puzzle, id_of
from games.rules import (
    ALL_CARDS,
    Move,
    Position,
    Reshuffle,
    RuleSet,
    deal,
    finishing_line,
    format_moves,
    foundation_moves,
    legal_moves,
    play,
    positions_along,
)
from games.solver import Solution, Verdict, solve
from games.solver.fallible import Habits, Playouts, play_game

CARDS_LEFT = range(10, 41)
LONGEST_LINE = 50
STEPS_PROVEN = 2
"""Every way to leave the line is put to the solver for this many moves. Later ones are left to the traps."""

HASTY = Habits(look_ahead=1, slips=0, misjudgement=0, home_at_once=True)
"""What it plays is the obvious play."""
RATERS = tuple(
    Habits(look_ahead=look_ahead, slips=slips, misjudgement=2)
    for look_ahead in (1, 2, 3)
    for slips in (0.05, 0.3)
)
GAMES_PER_RATER = 12
RATERS_RATING = 1100

_CUTS_PER_GAME = 3
_RESHUFFLE_SHARE = 0.1
"""Of the games, in which the obvious move may be a reshuffle. Unchecked, that is most puzzles."""
_POSITIONS_SEARCHED = 5_000


def make_puzzles(rules: RuleSet, seed: int) -> Iterator[Puzzle]:
    """Endless, with at most one puzzle from each game."""
    for chooser, ending in _endings(rules, seed):
        allows_reshuffle = chooser.random() < _RESHUFFLE_SHARE
        for position, move in chain(
            _hasty_choices(ending), _hasty_homes(ending), _hasty_traps(ending, chooser)
        ):
            if (allows_reshuffle or move != Reshuffle()) and (puzzle := make_puzzle(position, move)):
                yield puzzle
                break


def _endings(rules: RuleSet, seed: int) -> Iterator[tuple[random.Random, list[Position]]]:
    for game in count():
        chooser = random.Random(f"{seed}:{rules}:{game}")
        start = deal(chooser.choice(catalogue.deals(rules, catalogue.Level.EASY)), rules)
        played = positions_along(start, play_game(start, chooser.getrandbits(60)))
        yield chooser, [position for position in played if ALL_CARDS - position.cards_home in CARDS_LEFT]


def _hasty_choices(ending: list[Position]) -> Iterator[tuple[Position, Move]]:
    """Wrong choices between two foundations or two twins. Few shut a trap at once, so the solver decides."""
    for position in ending:
        cards = {move: position.piles[move.source][-1] for move in foundation_moves(position)}
        choices = [move for move, card in cards.items() if list(cards.values()).count(card) > 1]
        if not choices or (playouts := Playouts(position)).wins(0, HASTY) or has_trap(position):
            continue
        first = playouts.moves(0, HASTY)[0]
        if first in choices and is_lost(play(position, first)):
            yield position, first


def _hasty_homes(ending: list[Position]) -> Iterator[tuple[Position, Move]]:
    """Cards that the game held back, and that would have shut a trap by going home."""
    for position, following in pairwise(ending):
        for move in foundation_moves(position):
            if (after := play(position, move)) != following and has_trap(after):
                if has_trap(position):
                    return
                yield position, move


def _hasty_traps(ending: list[Position], chooser: random.Random) -> Iterator[tuple[Position, Move]]:
    """The hasty player takes over at a few points. Gives each move with which it shuts a trap."""
    for position in chooser.sample(ending, min(len(ending), _CUTS_PER_GAME)):
        playouts = Playouts(position)
        if playouts.wins(0, HASTY) or has_trap(position):
            continue
        moves = playouts.moves(0, HASTY)
        positions = list(positions_along(position, moves))
        if (shut := bisect_left(positions, True, key=has_trap)) < len(positions):
            yield positions[shut - 1], moves[shut - 1]


def make_puzzle(position: Position, obvious: Move, line: tuple[Move, ...] = ()) -> Puzzle | None:
    """`obvious` is proven to lose. None if the position is too small, too easy or too long to win."""
    if ALL_CARDS - position.cards_home < CARDS_LEFT.start or finishing_line(position):
        return None
    if Playouts(position).wins(0, HASTY) or obvious_play_wins(position):
        return None
    line = line or _solve(position).line
    if not 0 < len(line) <= LONGEST_LINE:
        return None
    tempting = [obvious, *(move for move in foundation_moves(position) if has_trap(play(position, move)))]
    themes = dict.fromkeys(slip_kind(position, move, line).value for move in tempting)
    text = str(position)
    losses, length = tuple(_losses(position, line)), moves_to_decide(position, line)
    rating = _rating(position)
    return Puzzle(id_of(text), text, format_moves(line), rating, (*themes,), str(obvious), losses, length)


def _losses(start: Position, line: tuple[Move, ...]) -> Iterator[str]:
    known = list(positions_along(start, line))
    for step, position in enumerate(known[:STEPS_PROVEN]):
        for move in legal_moves(position):
            after = play(position, move)
            if after in known or has_trap(after) or Playouts(after).wins(0):
                continue
            if is_lost(after):
                yield f"{step}:{move}"


def _rating(position: Position) -> int:
    """Elo's scale: 400 points above the model players for each tenfold of their odds against."""
    playouts = Playouts(position)
    results = [playouts.wins(seed, habits) for habits in RATERS for seed in range(GAMES_PER_RATER)]
    return round(RATERS_RATING + 400 * log10((results.count(False) + 1) / (results.count(True) + 1)))


def is_lost(position: Position) -> bool:
    return has_trap(position) or _solve(position).verdict is Verdict.LOST


def _solve(position: Position) -> Solution:
    return solve(position, positions=_POSITIONS_SEARCHED)
