"""What workers do. Each task names a game and its seq, and ends early once the game has moved on."""

from contextlib import suppress

from django.db import transaction
from django.utils import timezone
from django_tasks import task

from games.coach import limits
from games.coach.analysis.bounds import Bounds
from games.coach.analysis.known_bounds import recent_bounds, turning_point, whole_bounds
from games.coach.analysis.plans import HintPlan, set_plan
from games.coach.analysis.search import Searcher, bisect_bounds
from games.coach.queue.jobs import CannotSearchError, current_job, start_job
from games.models import Errand, Game, Help, HintEntry, Review
from games.rules import RuleSet, deal
from games.solver import Verdict


@task(queue_name=limits.HINTS, priority=20)
def decide_position(game_id: str, seq: int) -> None:
    unchanged = Game.objects.filter(pk=game_id, seq=seq)
    if not (game := unchanged.first()):
        return
    bounds = recent_bounds(game, HintPlan(game))
    if needs_search(bounds):
        Searcher(limits.HINT_SECONDS, unchanged.exists).search(game.line.position, limits.HINT_SECONDS)
        bounds = recent_bounds(game, HintPlan(game))
    _conclude(game, bounds)


@task(queue_name=limits.HINTS)
def find_way_back(game_id: str, seq: int) -> None:
    unchanged = Game.objects.filter(pk=game_id, seq=seq)
    if game := unchanged.first():
        bounds = recent_bounds(game, HintPlan(game))
        for _ in bisect_bounds(bounds, Searcher(limits.WAY_BACK_SECONDS, unchanged.exists)):
            pass
        _conclude(game, bounds)


@task(queue_name=limits.REVIEWS)
def review_game(game_id: str, seq: int) -> None:
    wanted = Review.objects.filter(game_id=game_id, game__seq=seq)
    if not (review := wanted.select_related("game").first()):
        return
    searcher = Searcher(limits.review_seconds(extended=review.is_extended), wanted.exists)
    bounds = whole_bounds(review)
    wanted.update(**turning_point(bounds))
    for _ in bisect_bounds(bounds, searcher):
        wanted.update(**turning_point(bounds))
    wanted.update(finished_at=timezone.now())


@task(queue_name=limits.REVIEWS, priority=10)
def find_win(game_id: str, seq: int) -> None:
    wanted = Game.objects.filter(pk=game_id, seq=seq)
    if game := wanted.first():
        start = deal(game.deal, RuleSet(game.rules))
        Searcher(limits.WIN_SECONDS, wanted.exists).search(start, limits.WIN_SECONDS)


def needs_search(bounds: Bounds) -> bool:
    """A stored unknown stands, unless it came from a search much shorter than a hint's."""
    return bounds.verdict is Verdict.UNKNOWN and bounds.efforts[-1] < limits.HINT_SECONDS * 0.8


def look_for_way_back(game: Game, bounds: Bounds) -> None:
    """Queue a short search of earlier positions that none has tried. The hint stands without it."""
    is_untried = any(not bounds.efforts[stretch] for stretch in bounds.undecided)
    if is_untried and not current_job(game, Errand.WAY_BACK):
        with suppress(CannotSearchError):
            start_job(game, Errand.WAY_BACK, find_way_back)


@transaction.atomic
def _conclude(game: Game, bounds: Bounds) -> None:
    """Act on a search, unless the game has moved on meanwhile."""
    if not Game.objects.select_for_update(no_key=True).filter(pk=game.pk, seq=game.seq).first():
        return
    if bounds.verdict is Verdict.WINNABLE:
        set_plan(game, bounds.line)
    elif HintEntry.objects.filter(game=game, seq=game.seq, kind=Help.HINT).exists():
        look_for_way_back(game, bounds)
