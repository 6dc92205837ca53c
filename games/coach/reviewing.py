"""Carrying out a review in a worker, and storing what it finds."""

from dataclasses import asdict
from time import thread_time

from django.db import transaction
from django.utils import timezone

from games.coach import knowledge, limits
from games.coach.analysis.bounds import Bounds, bisect_bounds
from games.coach.analysis.lines import PlayedPositions, positions_of, verify_win
from games.coach.analysis.slips import Assessment, Judge
from games.coach.search import Searcher
from games.models import Game, Help, Job, Mistake, Review, Slip
from games.replay.timeline import Timeline
from games.rules import RESHUFFLES, Home, Move, Reshuffle, format_moves, parse_moves

_MISTAKES = {Reshuffle: Mistake.RESHUFFLE, Home: Mistake.FOUNDATION}


def review_game(job: Job) -> None:
    review = Review.objects.select_related("game").filter(game=job.game).first()
    if review and review.is_due:
        run_review(review)


def run_review(review: Review) -> None:
    """Its budget is processor time, so a busy machine finds as much, only later."""
    seconds = limits.EXTENDED_REVIEW_SECONDS if review.is_extended else limits.REVIEW_SECONDS
    end, row = thread_time() + seconds, Review.objects.filter(pk=review.pk)
    timeline = Timeline.of_game(review.game)
    # A review that has findings keeps to the line that they count along.
    if timeline.has_better_line and not (review.chances or review.finished_at):
        review.line = format_moves(timeline.best_moves)
    played = positions_of(review.record)
    bounds = _proven_before(review, played)
    judge = Judge(bounds, _not_the_players_own(review.game, timeline, played))
    searcher = Searcher(
        limits.LONGEST_REVIEW_SECONDS, lambda: thread_time() < end and row.exists(), shares_results=False
    )
    if thread_time() < end:
        for _ in bisect_bounds(bounds, searcher):
            pass
    _store(review, bounds, judge.assessment())


def _proven_before(review: Review, played: PlayedPositions) -> Bounds:
    """Starts from what the review had proven, even if the stored results behind that are gone."""
    proven = None
    if review.last_winnable is not None:
        proven = verify_win(played.positions[review.last_winnable], parse_moves(review.winning_line))
    bounds = knowledge.look_up(played, review.game.deal, [proven, knowledge.HintPlan(review.game).win])
    if review.first_lost is not None:
        bounds.learn_loss(review.first_lost)
    return bounds


def _not_the_players_own(game: Game, timeline: Timeline, played: PlayedPositions) -> set[int]:
    """The numbers of the moves that a practice game was given, and of those that a hint offered."""
    hinted: set[tuple[int, Move]] = set()
    for seq, moves in game.hint_log.filter(kind=Help.HINT).values_list("seq", "moves"):
        first, offered = timeline.opening + seq + 1, moves.split()
        for step, move in zip(timeline.steps[first : first + len(offered)], offered, strict=False):
            if not step.move or str(step.move) != move:
                break
            hinted.add((step.depth, step.move))
    given = set(range(1, game.opening + 1))
    return given | {number for number, _ in hinted.intersection(enumerate(played.moves, 1))}


@transaction.atomic
def _store(review: Review, bounds: Bounds, assessment: Assessment) -> None:
    played, line = bounds.played, bounds.line
    fatal = next((slip.move for slip in assessment.slips if slip.is_fatal), None)
    # No row is changed if the game was deleted meanwhile.
    if not Review.objects.filter(pk=review.pk).update(
        line=review.line,
        finished_at=timezone.now(),
        is_outdated=False,
        chances=assessment.chances,
        best_move=assessment.best_move,
        last_winnable=bounds.last_winnable,
        first_lost=bounds.first_lost,
        winning_line=format_moves(line),
        stage=RESHUFFLES - played.positions[fatal - 1].reshuffles_left if fatal else None,
        mistake=_MISTAKES.get(type(played.moves[fatal - 1]), Mistake.BUILD) if fatal else "",
    ):
        return
    _store_slips(review.game, played, assessment)
    # So that hints, Explore and practice agree with the review.
    if bounds.first_lost is not None:
        knowledge.store_loss(played.positions[bounds.first_lost])
    if bounds.last_winnable is not None and line:
        knowledge.store_win(played.positions[bounds.last_winnable], line, whole_line=False)
    for slip in assessment.slips:
        knowledge.store_win(played.positions[slip.move - 1], slip.winning_line, whole_line=False)


def _store_slips(game: Game, played: PlayedPositions, assessment: Assessment) -> None:
    """Slips that an earlier review found keep their rows, since attempts at them refer to those."""
    Slip.objects.filter(game=game).update(is_withdrawn=True)
    for slip in assessment.slips:
        fields = asdict(slip) | {
            "position": str(played.positions[slip.move - 1]),
            "played": str(played.moves[slip.move - 1]),
            "better": format_moves(slip.better),
            "winning_line": format_moves(slip.winning_line),
            "is_withdrawn": False,
        }
        Slip.with_withdrawn.update_or_create(game=game, move=slip.move, defaults=fields)
