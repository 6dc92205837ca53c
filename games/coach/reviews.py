"""Getting a game reviewed, asked or unasked, following the review, and playing on from its turning point."""

from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts import limits as rates
from games.coach import limits
from games.coach.jobs import Obstacle, Priority, Wait, current_job, progress_of, start_job, worker_delay
from games.coach.knowledge import set_plan
from games.models import Game, Job, JobKind, Review
from games.play.practice import start_practice
from games.play.seen import note_win_shown
from games.play.storing import lock_owner
from games.rules import IllegalMoveError, Record, parse_moves


@dataclass(frozen=True, slots=True)
class ReviewProgress:
    review: Review | None
    state: Wait | Obstacle | None = None
    """None once the review is complete, and while there is no worker to begin it."""
    time_used: float = 0.0
    """As a share of the most that the search may take."""
    is_asked: bool = False


def review_later(game: Game, **kwargs: Any) -> None:
    """Runs with a game's last command, so it only queues the work, behind all other."""
    if not game.is_practice:
        Review.objects.create(game=game)
        start_job(game, JobKind.REVIEW, Priority.BACKGROUND)


@transaction.atomic
def start_review(game: Game, *, extend: bool = False) -> None:
    """Start it now, take it up again after a failure, or extend one that ended with a range.

    Raises `IllegalMoveError`, `RateLimitError` and `CannotSearchError`; each leaves nothing stored.
    """
    if not game.is_over:
        raise IllegalMoveError("Only a game that was given up or won can be reviewed.")
    # Locks go in one order everywhere: player, games, review, rate limit, queue.
    lock_owner(game)
    review, _ = Review.objects.select_for_update().get_or_create(game=game)
    if extend and review.finished_at and can_extend(review):
        review.finished_at, review.is_extended = None, True
    if review.finished_at:
        return
    review.save(update_fields=["finished_at", "is_extended"])
    rates.spend("hints", game.player_id)
    start_job(game, JobKind.REVIEW)


def can_extend(review: Review) -> bool:
    settled = review.mistake or review.first_lost == 0 or review.last_winnable == review.length
    return not settled and not review.is_extended


def open_review(game: Game) -> ReviewProgress:
    """How the review stands. If it is unfinished, it moves ahead of those that nobody has opened."""
    if not game.is_over:
        return ReviewProgress(None)
    # The job is read first, so that a review cannot seem unfinished after its job has finished it.
    job = current_job(game, JobKind.REVIEW)
    review = Review.objects.filter(game=game).first()
    if review:
        review.game = game
    is_asked = job is not None and job.priority > Priority.OPENED
    if review and review.finished_at:
        return ReviewProgress(review, is_asked=is_asked)
    state = progress_of(job)
    if state is not Obstacle.FAILED and not (job and state and job.priority >= Priority.OPENED):
        if isinstance(worker_delay(JobKind.REVIEW), Obstacle):
            return ReviewProgress(review)
        with transaction.atomic():
            lock_owner(game)
            review, _ = Review.objects.get_or_create(game=game)
            job = start_job(game, JobKind.REVIEW, Priority.OPENED)
        state = progress_of(job) or Wait.SEARCHING
    return ReviewProgress(review, state, _time_used(job, review) if job and review else 0.0, is_asked)


def _time_used(job: Job, review: Review) -> float:
    used = timezone.now() - job.running_since if job.running_since else timedelta()
    return min(max(used.total_seconds() / limits.review_seconds(extended=review.is_extended), 0.0), 1.0)


@transaction.atomic
def show_winning_line(game: Game) -> None:
    """The one thing in a review that has a price: a winning line would help in any other game of the deal."""
    lock_owner(game)
    if (
        Review.objects.filter(game=game, is_win_shown=False)
        .exclude(winning_line="")
        .update(is_win_shown=True)
    ):
        note_win_shown(game.player_id, game.record_of(()))


def winning_record(review: Review) -> Record:
    """The game up to its last position proven winnable, then the win."""
    played = _up_to_turning_point(review)
    return replace(played, moves=played.moves + parse_moves(review.winning_line))


def try_again(review: Review, address: str) -> Game:
    """A practice game from the last position proven winnable, whose hints follow the review's line."""
    practice = start_practice(
        review.game.player_id, _up_to_turning_point(review), address, source=review.game
    )
    set_plan(practice, parse_moves(review.winning_line))
    return practice


def _up_to_turning_point(review: Review) -> Record:
    record = review.record
    return replace(record, moves=record.moves[: review.last_winnable])
