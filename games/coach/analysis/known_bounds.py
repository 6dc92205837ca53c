"""All that can be said of a game's line without a search."""

from bisect import bisect_left

from games.coach import limits
from games.coach.analysis import findings
from games.coach.analysis.bounds import Bounds
from games.coach.analysis.plans import HintPlan
from games.coach.analysis.played_positions import PlayedPositions, played_positions
from games.coach.analysis.traps import has_trap
from games.coach.analysis.verified_win import VerifiedWin, catalogue_win
from games.models import Game
from games.rules import (
    RuleSet,
    finishing_moves,
    is_stuck,
    only_idle_moves_remain,
)
from games.solver import Verdict

# Only a stretch's first position and its last few are looked up, which bounds the work on an idle line.
_LOOKED_UP = 30


def recent_bounds(game: Game, plan: HintPlan) -> Bounds:
    bounds = gather_bounds(game, played_positions(game.line, limits.MOVES_LOOKED_BACK), [plan.win])
    positions = bounds.played.positions
    if bounds.verdict is not Verdict.WINNABLE and has_trap(positions[-1]):
        bounds.learn_loss(bisect_left(positions, True, hi=len(positions) - 1, key=has_trap))
    return bounds


def gather_bounds(game: Game, played: PlayedPositions, own_wins: list[VerifiedWin | None]) -> Bounds:
    """Gather from the game's own wins, the catalogue's, stored results and the rules themselves."""
    bounds = Bounds(played)
    positions = played.positions
    indexes = sorted(
        {index for stretch in bounds.stretches for index in (stretch[0], *stretch[-_LOOKED_UP:])}
    )
    stored = findings.look_up(positions[index] for index in indexes)
    for index in indexes:
        if finding := stored.get(positions[index]):
            bounds.learn_effort(index, finding.seconds)
            if finding.verdict == Verdict.LOST:
                bounds.learn_loss(index)
    if is_stuck(positions[-1]) or only_idle_moves_remain(positions[-1]):
        bounds.learn_loss(len(positions) - 1)
    elif finish := finishing_moves(positions[-1]):
        bounds.learn_win(len(positions) - 1, finish)

    wins = [win for win in (*own_wins, catalogue_win(RuleSet(game.rules), game.deal)) if win]
    for index in reversed(indexes):
        lines = [win.line_from(positions[index]) for win in wins]
        if finding := stored.get(positions[index]):
            lines.append(findings.line_of(finding))
        if any(line and bounds.learn_win(index, line) for line in lines):
            break
    return bounds
