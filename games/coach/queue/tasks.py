"""What hint workers do. Each task names a game and its seq, and ends early once the game has moved on."""

from contextlib import suppress

from django.db import transaction
from django_tasks import task

from games.coach import limits
from games.coach.analysis.bisection import bisect_bounds
from games.coach.analysis.bounds import Bounds
from games.coach.analysis.known_bounds import recent_bounds
from games.coach.analysis.plans import HintPlan, set_plan
from games.coach.analysis.search import Searcher
from games.coach.queue.jobs import CannotSearchError, current_job, start_job
from games.models import Errand, Game, Help, HintEntry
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
