"""What review workers do. Each task names a game and its seq."""

from contextlib import suppress

from django.db import transaction
from django_tasks import task
from django_tasks_db.models import DBTaskResult

from games.coach import limits
from games.coach.analysis.reviewing import run_review
from games.coach.analysis.search import Searcher
from games.coach.queue.jobs import CannotSearchError, start_job
from games.models import Errand, Game, Review


@task(queue_name=limits.REVIEWS)
def review_game(game_id: str, seq: int) -> None:
    if review := _review_of(game_id, seq):
        run_review(review, is_watched=True)


@task(queue_name=limits.REVIEWS, priority=limits.UNASKED_PRIORITY)
def review_unasked(game_id: str, seq: int) -> None:
    """The chances are always stored. The search gives way to other work, until the game is next opened."""
    if not (review := _review_of(game_id, seq)):
        return

    def must_give_way(seconds_used: float) -> bool:
        if DBTaskResult.objects.ready().filter(queue_name=limits.REVIEWS).exists():
            return True
        due = Review.objects.filter(due_at__isnull=False)
        if seconds_used < limits.UNASKED_REVIEW_SECONDS:
            due = due.filter(is_opened=True)
        return not review.is_opened and due.exists()

    run_review(review, is_watched=review.is_opened, must_give_way=must_give_way)


def queue_due_review() -> bool:
    """Make a job of the review most wanted. Only an idle worker calls this, so these jobs never pile up."""
    due = Review.objects.filter(due_at__isnull=False)
    review = due.select_related("game").order_by("-is_opened", "-due_at").first()
    if review is None:
        return False
    with suppress(CannotSearchError), transaction.atomic():
        if due.filter(pk=review.pk).update(due_at=None):
            start_job(review.game, Errand.REVIEW, review_unasked)
        return True
    return False


@task(queue_name=limits.REVIEWS, priority=10)
def find_win(game_id: str, seq: int) -> None:
    wanted = Game.objects.filter(pk=game_id, seq=seq)
    if game := wanted.first():
        start = game.start_position
        Searcher(limits.WIN_SECONDS, wanted.exists).search(start, limits.WIN_SECONDS)


def _review_of(game_id: str, seq: int) -> Review | None:
    return Review.objects.select_related("game").filter(game_id=game_id, game__seq=seq).first()
