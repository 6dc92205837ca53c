"""Asking for a game's review, following it, and playing on from its turning point."""

from dataclasses import dataclass, replace
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from accounts import limits as rates
from accounts.players import lock_player
from games.coach import limits
from games.coach.analysis.plans import set_plan
from games.coach.queue.jobs import Obstacle, Wait, current_job, progress_of, start_job
from games.coach.queue.review_tasks import review_game
from games.models import Errand, Game, Review, Status
from games.play.practice import note_win_shown, start_practice
from games.rules import IllegalMoveError, Record, RuleSet, parse_moves


@dataclass(frozen=True, slots=True)
class ReviewProgress:
    review: Review | None
    state: Wait | Obstacle | None = None
    """None before a review is asked for, and once it is finished."""
    time_used: float = 0.0
    """As a share of the most that the search may take."""


@transaction.atomic
def start_review(game: Game, *, extend: bool = False) -> None:
    """Start it, take it up again after a failure, or extend one that ended with a range.

    Raises `IllegalMoveError`, `RateLimitError` and `CannotSearchError`; each leaves nothing stored.
    """
    if game.status != Status.GIVEN_UP:
        raise IllegalMoveError("Only a game that was given up can be reviewed.")
    lock_player(game.player_id)
    review, is_new = Review.objects.get_or_create(game=game)
    if is_new:
        # A review shows a winning line, which would help in any other game on the deal.
        note_win_shown(game.player_id, RuleSet(game.rules), game.deal)
    # Locks go in one order everywhere: player, games, rate limit, queue.
    rates.spend("hints", game.player_id)
    if review.finished_at:
        if not (extend and can_extend(review)):
            return
        review.finished_at, review.is_extended = None, True
        review.save()
    start_job(game, Errand.REVIEW, review_game)


def can_extend(review: Review) -> bool:
    settled = review.mistake or review.first_lost == 0 or review.last_winnable == review.game.depth
    return not settled and not review.is_extended


def review_progress(game: Game) -> ReviewProgress:
    # The job is read first: a review that is unfinished after its job has ended will never finish.
    job = current_job(game, Errand.REVIEW)
    review = Review.objects.filter(game=game).first()
    if review is None:
        return ReviewProgress(None)
    review.game = game
    if review.finished_at:
        return ReviewProgress(review)
    state = progress_of(job) or Obstacle.FAILED
    started_at = job.task.started_at if job and state is Wait.SEARCHING else None
    used = timezone.now() - started_at if started_at else timedelta()
    share = used.total_seconds() / limits.review_seconds(extended=review.is_extended)
    return ReviewProgress(review, state, min(max(share, 0.0), 1.0))


def winning_record(review: Review) -> Record:
    """The game up to its last position proven winnable, then the win."""
    played = _up_to_turning_point(review)
    return replace(played, moves=played.moves + parse_moves(review.winning_line))


@transaction.atomic
def try_again(review: Review, address: str) -> Game:
    """A practice game from the last position proven winnable, whose hints follow the review's line."""
    practice = start_practice(review.game.player_id, _up_to_turning_point(review), address)
    set_plan(practice, parse_moves(review.winning_line))
    return practice


def _up_to_turning_point(review: Review) -> Record:
    record = review.game.record
    return replace(record, moves=record.moves[: review.last_winnable])
