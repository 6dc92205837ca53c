"""Carrying out a review: first the chances and slips, then the proofs."""

from collections.abc import Callable
from dataclasses import asdict
from time import monotonic

from django.db import transaction
from django.utils import timezone

from games.coach import jobs, limits
from games.coach.analysis.bounds import Bounds, bisect_bounds
from games.coach.analysis.lines import PlayedPositions, positions_of, verify_win
from games.coach.analysis.slips import Assessment, assess
from games.coach.jobs import Priority
from games.coach.knowledge import HintPlan, look_up
from games.coach.search import Searcher
from games.models import Job, Mistake, Review, Slip, Status
from games.replay.timeline import Timeline
from games.rules import RESHUFFLES, Home, Reshuffle, format_moves, parse_moves

_MISTAKES = {Reshuffle: Mistake.RESHUFFLE, Home: Mistake.FOUNDATION}


def review_game(job: Job) -> None:
    """The chances are always stored. An unasked search stops for other work, until next opened."""

    def should_stop(seconds_used: float) -> bool:
        if job.priority > Priority.OPENED:
            return False
        has_had_its_turn = (
            job.priority == Priority.BACKGROUND and seconds_used >= limits.UNASKED_REVIEW_SECONDS
        )
        return jobs.others_wait(job, above=job.priority - 1 if has_had_its_turn else job.priority)

    if review := Review.objects.select_related("game").filter(game=job.game).first():
        run_review(review, is_watched=job.priority > Priority.BACKGROUND, should_stop=should_stop)


def run_review(
    review: Review, *, is_watched: bool, should_stop: Callable[[float], bool] = lambda seconds_used: False
) -> None:
    """Every write can hold up a move on SQLite, so progress is stored only while someone watches it."""
    row = Review.objects.filter(pk=review.pk)
    _choose_line(review)
    played = positions_of(review.record)
    assessment = None if review.chances else assess(played, review.game.opening)
    if assessment:
        _store_chances(review, played, assessment)
    if review.finished_at:
        return
    if review.game.status == Status.WON:
        row.update(last_winnable=len(played.moves), finished_at=timezone.now())
        return

    searching_since, has_stopped = monotonic(), False

    def is_wanted() -> bool:
        nonlocal has_stopped
        has_stopped = has_stopped or should_stop(monotonic() - searching_since)
        return not has_stopped and row.exists()

    seconds = limits.review_seconds(extended=review.is_extended)
    searcher = Searcher(seconds, is_wanted, shares_results=is_watched)
    bounds = _proven_before(review, played)
    if assessment and assessment.last_win and not searcher.is_done():
        bounds.learn_win(*assessment.last_win)
    if is_watched:
        row.update(**_proofs(bounds))
    for _ in bisect_bounds(bounds, searcher):
        if is_watched:
            row.update(**_proofs(bounds))
    row.update(**_proofs(bounds), finished_at=None if has_stopped and bounds.undecided else timezone.now())


def _choose_line(review: Review) -> None:
    """The line that got furthest, unless something has been found along another."""
    if (
        not (review.chances or review.finished_at)
        and (timeline := Timeline.of_game(review.game)).has_better_line
    ):
        review.line = format_moves(timeline.best_moves)


@transaction.atomic
def _store_chances(review: Review, played: PlayedPositions, assessment: Assessment) -> None:
    # No row is changed if the game was deleted meanwhile, or if another worker got here first.
    row = Review.objects.filter(pk=review.pk, chances=[])
    if row.update(line=review.line, chances=assessment.chances, best_move=assessment.best_move):
        Slip.objects.bulk_create(
            Slip(
                game=review.game,
                position=str(played.positions[slip.move - 1]),
                played=str(played.moves[slip.move - 1]),
                **asdict(slip) | {"better": format_moves(slip.better)},
            )
            for slip in assessment.slips
        )


def _proven_before(review: Review, played: PlayedPositions) -> Bounds:
    """Starts from what the review had proven, even if the stored results behind that are gone."""
    proven = None
    if review.last_winnable is not None:
        proven = verify_win(played.positions[review.last_winnable], parse_moves(review.winning_line))
    bounds = look_up(played, review.game.deal, [proven, HintPlan(review.game).win])
    if review.first_lost is not None:
        bounds.learn_loss(review.first_lost)
    return bounds


def _proofs(bounds: Bounds) -> dict[str, object]:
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
