"""Getting a game reviewed, asked or unasked, following the review, and trying again from it."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils.translation import gettext as _

from accounts import limits as rates
from accounts.players import RetiredGuestError
from games.coach.jobs import (
    Obstacle,
    Priority,
    Wait,
    current_job,
    progress_of,
    start_job,
    without_job,
    worker_delay,
)
from games.coach.knowledge import set_plan
from games.models import Game, JobKind, Review, Slip
from games.play.practice import start_practice
from games.play.seen import note_win_shown
from games.play.storing import lock_owner
from games.rules import IllegalMoveError, Record, parse_moves

_RECHECKED_AT_ONCE = 20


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
        raise IllegalMoveError(_("A game can be reviewed once it is over."))
    # Locks go in one order everywhere: player, games, review, rate limit, queue.
    lock_owner(game)
    review = Review.objects.select_for_update().get_or_create(game=game)[0]
    if extend and review.finished_at and review.can_extend:
        review.finished_at, review.is_extended = None, True
    if not review.is_due:
        return
    review.save(update_fields=["finished_at", "is_extended"])
    rates.spend("hints", game.player_id)
    start_job(game, JobKind.REVIEW)


def open_review(game: Game) -> tuple[Review | None, Wait | Obstacle | None]:
    """The review, and how its job stands. If it is due, it moves ahead of those that nobody has opened."""
    if not game.is_over:
        return None, None
    # The job is read first, so that a review cannot seem unfinished after its job has finished it.
    job = current_job(game, JobKind.REVIEW)
    review = Review.objects.filter(game=game).first()
    if review:
        review.game = game
        if not review.is_due:
            return review, None
    state = progress_of(job)
    if state is Obstacle.FAILED or (job and state and job.priority >= Priority.OPENED):
        return review, state
    if isinstance(worker_delay(JobKind.REVIEW), Obstacle):
        return review, None
    with transaction.atomic():
        lock_owner(game)
        review = Review.objects.get_or_create(game=game)[0]
        job = start_job(game, JobKind.REVIEW, Priority.OPENED)
    return review, progress_of(job) or Wait.SEARCHING


def recheck(games: Iterable[Game]) -> None:
    """Queue these games' latest outdated reviews that name a slip. Call it where their slips are used."""
    has_slip = Exists(Slip.objects.filter(game=OuterRef("game")))
    outdated = Review.objects.filter(has_slip, game__in=games, is_outdated=True).select_related("game")
    latest = [review.game for review in outdated.order_by("-game__ended_at")[:_RECHECKED_AT_ONCE]]
    for game in without_job(latest, JobKind.REVIEW):
        # Another tab may have erased the game, or logged its guest in.
        with suppress(Game.DoesNotExist, RetiredGuestError), transaction.atomic():
            lock_owner(game)
            start_job(game, JobKind.REVIEW, Priority.BACKGROUND)


@transaction.atomic
def show_winning_line(game: Game) -> None:
    """Counts as help, since a winning line would help in any other game of the deal."""
    lock_owner(game)
    if (
        Review.objects.filter(game=game, is_win_shown=False)
        .exclude(winning_line="")
        .update(is_win_shown=True)
    ):
        note_win_shown(game.player_id, game.record_of(()))


def winning_record(review: Review) -> Record:
    """The game up to its last position proven winnable, then the win."""
    record = review.record
    return replace(record, moves=record.moves[: review.last_winnable] + parse_moves(review.winning_line))


def try_again(review: Review, slip: Slip | None, address: str) -> Game:
    """A practice game from just before a slip, or else from the last position proven winnable.

    Its hints follow the review's win from there.
    """
    moves, win = (slip.move - 1, slip.winning_line) if slip else (review.last_winnable, review.winning_line)
    record, game = review.record, review.game
    practice = start_practice(
        game.player_id, replace(record, moves=record.moves[:moves]), address, source=game
    )
    if win:
        set_plan(practice, parse_moves(win))
    return practice
