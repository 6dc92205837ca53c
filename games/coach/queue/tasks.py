"""What hint workers do. Each task names a game and its seq, and ends early once the game has moved on."""

from contextlib import suppress
from typing import Any

from django.db import transaction
from django_tasks import task
from django_tasks.base import Task

from games.coach import limits
from games.coach.analysis import findings
from games.coach.analysis.bisection import bisect_bounds
from games.coach.analysis.bounds import Bounds
from games.coach.analysis.guesses import Estimate, estimate
from games.coach.analysis.known_bounds import recent_bounds
from games.coach.analysis.plans import HintPlan, set_plan
from games.coach.analysis.verified_win import Moves
from games.coach.queue.hint_search import HintSearcher
from games.coach.queue.jobs import CannotSearchError, current_job, start_job
from games.models import Errand, Game, Help, HintEntry, Job
from games.rules import Position
from games.solver import Verdict

HINT_PRIORITY, LIGHT_PRIORITY, LONG_SEARCH_PRIORITY, WAY_BACK_PRIORITY = 20, 10, 5, 0


@task(queue_name=limits.HINTS, priority=HINT_PRIORITY)
def decide_position(game_id: str, seq: int, spent: float = 0) -> Estimate | None:
    """Returns an estimate if a hint is waiting and nothing could be proven."""
    unchanged = Game.objects.filter(pk=game_id, seq=seq)
    if not (game := unchanged.first()):
        return None
    position = game.line.position
    if not _is_settled(position):
        searcher = HintSearcher(limits.HINT_SECONDS - spent, unchanged.exists, LONG_SEARCH_PRIORITY)
        solution = searcher.search(position, limits.HINT_SECONDS)
        if solution.verdict is Verdict.WINNABLE:
            _adopt(game, solution.line)
            return None
        if solution.verdict is Verdict.UNKNOWN:
            spent += searcher.spent
            if searcher.gave_way:
                rest = decide_position.using(priority=LONG_SEARCH_PRIORITY)
                _carry_on_later(game, Errand.POSITION, rest, spent)
                return None
            findings.store_unknown(position, spent)
    bounds = recent_bounds(game, HintPlan(game))
    is_hinted = _conclude(game, bounds)
    return estimate(bounds.played) if is_hinted and bounds.verdict is Verdict.UNKNOWN else None


@task(queue_name=limits.HINTS, priority=WAY_BACK_PRIORITY)
def find_way_back(game_id: str, seq: int, spent: float = 0) -> None:
    unchanged = Game.objects.filter(pk=game_id, seq=seq)
    if game := unchanged.first():
        bounds = recent_bounds(game, HintPlan(game))
        searcher = HintSearcher(limits.WAY_BACK_SECONDS - spent, unchanged.exists, WAY_BACK_PRIORITY)
        for _ in bisect_bounds(bounds, searcher):
            pass
        if searcher.gave_way and bounds.undecided:
            _carry_on_later(game, Errand.WAY_BACK, find_way_back, spent + searcher.spent)
        _conclude(game, bounds)


def needs_search(bounds: Bounds) -> bool:
    return bounds.verdict is Verdict.UNKNOWN and not was_searched(bounds.efforts[-1])


def was_searched(seconds: float) -> bool:
    """A stored unknown stands, unless it came from a search much shorter than a hint's."""
    return seconds >= limits.HINT_SECONDS * 0.8


def look_for_way_back(game: Game, bounds: Bounds) -> None:
    """Queue a short search of earlier positions that none has tried. The hint stands without it."""
    is_untried = any(not bounds.efforts[stretch] for stretch in bounds.undecided)
    if is_untried and not current_job(game, Errand.WAY_BACK):
        with suppress(CannotSearchError):
            start_job(game, Errand.WAY_BACK, find_way_back)


def _is_settled(position: Position) -> bool:
    """Whether a search has already shown that another would find no win."""
    found = findings.look_up([position]).get(position)
    return found is not None and (found.verdict == Verdict.LOST or was_searched(found.seconds))


@transaction.atomic
def _adopt(game: Game, line: Moves) -> None:
    if _lock_if_unchanged(game):
        set_plan(game, line)


@transaction.atomic
def _carry_on_later(game: Game, errand: Errand, rest: Task[..., Any], spent: float) -> None:
    """Hand the job to a new task, behind those that are waiting."""
    if _lock_if_unchanged(game) and (job := Job.objects.filter(game=game, errand=errand, seq=game.seq)):
        job.update(task_id=rest.enqueue(str(game.id), game.seq, spent).id)


@transaction.atomic
def _conclude(game: Game, bounds: Bounds) -> bool:
    """Act on a search, unless the game has moved on meanwhile. Say whether a hint awaits more than a line."""
    if not _lock_if_unchanged(game):
        return False
    if bounds.verdict is Verdict.WINNABLE:
        set_plan(game, bounds.line)
        return False
    if bounds.verdict is Verdict.LOST:
        # The proof may be of a position further back than the light looks.
        findings.store_loss(game.line.position)
    if is_hinted := HintEntry.objects.filter(game=game, seq=game.seq, kind=Help.HINT).exists():
        look_for_way_back(game, bounds)
    return is_hinted


def _lock_if_unchanged(game: Game) -> bool:
    return bool(Game.objects.select_for_update(no_key=True).filter(pk=game.pk, seq=game.seq).first())
