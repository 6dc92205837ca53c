"""The moves of a line that cost most, and the one that gained most, by the model player's chances."""

from dataclasses import dataclass
from heapq import nlargest
from statistics import fmean

from games.coach.analysis.chances import best_play
from games.coach.analysis.curve import Curve
from games.coach.analysis.lines import Moves, PlayedPositions
from games.coach.analysis.slip_kinds import SlipKind, slip_kind

FALLS_CHECKED = 4
RISES_CHECKED = 2
_GAMES_TO_CHOOSE = (700, 300, 300)
"""For the better play of each slip, worst first. No more slips than these are named."""
_MOVES_TO_LAST = 4


@dataclass(frozen=True, slots=True)
class FoundSlip:
    move: int
    """Its number, from 1."""
    before: float
    after: float
    better: Moves
    better_chances: float
    kind: SlipKind


@dataclass(frozen=True, slots=True)
class Assessment:
    chances: list[float]
    """For the start and after each move."""
    slips: list[FoundSlip]
    """Worst first."""
    best_move: int | None
    last_win: tuple[int, Moves] | None


def assess(played: PlayedPositions, opening: int = 0) -> Assessment:
    """The first `opening` moves were given, so they get neither blame nor praise."""
    curve = Curve(played.positions)
    rough = curve.rough_shares()
    changes = {move: _lasting_change(rough, move) for move in range(opening + 1, len(rough))}
    # A move that is made again and again between the same two positions is one move.
    moves = {played.positions[move - 1 : move + 1]: move for move in changes}.values()
    falls = nlargest(
        FALLS_CHECKED, (move for move in moves if changes[move] < 0), lambda move: -changes[move]
    )
    rises = nlargest(RISES_CHECKED, (move for move in moves if changes[move] > 0), changes.__getitem__)

    def gain(move: int) -> float:
        return curve.look_closely(move).share - curve.look_closely(move - 1).share

    def holds(low: int, high: int, beyond_low: list[float]) -> bool:
        """A dip that is made good at once is a plan that the model did not see, or a move played back."""
        worse, better = curve.look_closely(low), curve.look_closely(high)
        is_dip = beyond_low and fmean(beyond_low) > (worse.share + 2 * better.share) / 3
        return better.is_clearly_above(worse) and not is_dip

    falls = [move for move in falls if holds(move, move - 1, rough[move + 1 : move + 3])]
    rises = [move for move in rises if holds(move - 1, move, rough[max(0, move - 3) : move - 1])]
    worst_first = zip(sorted(falls, key=gain), _GAMES_TO_CHOOSE, strict=False)
    slips = [slip for move, games in worst_first if (slip := _slip(played, curve, move, games))]
    return Assessment(curve.shares(), slips, max(rises, key=gain, default=None), curve.last_win())


def _lasting_change(shares: list[float], move: int) -> float:
    """What a move gained or lost, or 0 if the moves around it do not bear that out."""
    step = shares[move] - shares[move - 1]
    shift = fmean(shares[move : move + _MOVES_TO_LAST]) - fmean(shares[max(0, move - _MOVES_TO_LAST) : move])
    return (step + shift) / 2 if step and shift / step >= 1 / 3 else 0


def _slip(played: PlayedPositions, curve: Curve, move: int, games: int) -> FoundSlip | None:
    """A fall is a slip only if another play is clearly better."""
    position, after = played.positions[move - 1], curve.look_closely(move)
    better = best_play(position, avoid={played.positions[move]}, games=games)
    if not (better and better.chances.is_clearly_above(after)):
        return None
    kind = slip_kind(position, played.moves[move - 1], better.moves)
    before = curve.look_closely(move - 1)
    return FoundSlip(move, before.share, after.share, better.moves, better.chances.share, kind)
