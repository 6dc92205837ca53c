"""A review's proofs: read from its row, and written back."""

from games.coach.analysis.bounds import Bounds
from games.coach.analysis.known_bounds import gather_bounds
from games.coach.analysis.plans import HintPlan
from games.coach.analysis.played_positions import played_positions
from games.coach.analysis.verified_win import verify_win
from games.models import Mistake, Review
from games.rules import RESHUFFLES, Home, Reshuffle, format_moves, parse_moves


def whole_bounds(review: Review) -> Bounds:
    """Starts from what the review had proven before, even if the results behind that are gone."""
    played, proven = played_positions(review.game.line), None
    if review.last_winnable is not None:
        proven = verify_win(played.positions[review.last_winnable], parse_moves(review.winning_line))
    bounds = gather_bounds(review.game, played, [proven, HintPlan(review.game).win])
    if review.first_lost is not None:
        bounds.learn_loss(review.first_lost)
    return bounds


_MISTAKES = {Reshuffle: Mistake.RESHUFFLE, Home: Mistake.FOUNDATION}


def turning_point(bounds: Bounds) -> dict[str, object]:
    """A move is blamed only if the position before it is proven winnable, and the one after it lost."""
    before, after = bounds.last_winnable, bounds.first_lost
    fields = {"last_winnable": before, "first_lost": after, "winning_line": format_moves(bounds.line)}
    if before is None or after != before + 1:
        return {**fields, "stage": None, "mistake": ""}
    stage = RESHUFFLES - bounds.played.positions[before].reshuffles_left
    return {
        **fields,
        "stage": stage,
        "mistake": _MISTAKES.get(type(bounds.played.moves[before]), Mistake.BUILD),
    }
