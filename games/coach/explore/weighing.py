"""The job that weighs a position and its moves. One job serves all who ask about that position."""

from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django_tasks import TaskResultStatus, task
from django_tasks_db.models import DBTaskResult

from accounts import limits as rates
from games.coach import limits
from games.coach.analysis import findings
from games.coach.analysis.chances import chances_of
from games.coach.analysis.model_wins import model_win
from games.coach.analysis.search import Searcher
from games.coach.explore.known import known_of
from games.coach.queue.heartbeats import lock_queue, solver_state
from games.coach.queue.jobs import CannotSearchError, Obstacle, Wait
from games.models import SolverState, StoredChances
from games.models.jobs import UNFINISHED
from games.rules import Position, legal_moves, parse_position, play
from games.solver import Verdict

PRIORITY = -5
"""Behind every search for a game in progress."""
GAMES = 100
"""Gives the chances to within 10 points, 19 times in 20."""
SEARCH_SECONDS = 0.3
"""Of processor time, for each move that the model player cannot win after."""
MOST_JOBS = 10
"""The rest of the queue is kept for hints."""
JOBS_PER_PLAYER = 2
"""A further one takes the place of the oldest that waits, since the player has left that position."""

_WALL_SECONDS = 2.0
_COST_IN_HINTS = 10
_OBSTACLES = {SolverState.ABSENT: Obstacle.NO_WORKER, SolverState.MISSING: Obstacle.NO_SOLVER}


@task(queue_name=limits.HINTS, priority=PRIORITY)
def weigh_moves(text: str, asker: str = "") -> None:
    """After each move it gives way to a waiting hint, and leaves the rest to a new task."""
    position = parse_position(text)
    more_urgent = DBTaskResult.objects.ready().filter(queue_name=limits.HINTS, priority__gt=PRIORITY)
    for each in (position, *(play(position, move) for move in legal_moves(position))):
        known = known_of([position, each])
        if known[position].verdict is Verdict.LOST:
            return
        if not known[each].is_weighed:
            _weigh(each, known[each].verdict)
            if more_urgent.exists():
                weigh_moves.enqueue(text, asker=asker)
                return


def _weigh(position: Position, verdict: Verdict) -> None:
    chances = chances_of(position, GAMES)
    if verdict is Verdict.UNKNOWN:
        if chances.wins and (line := model_win(position)):
            findings.store_win(position, line)
        else:
            Searcher(_WALL_SECONDS, lambda: True).search(position, SEARCH_SECONDS)
    stored = StoredChances(key=findings.key_of(position), share=chances.share)
    StoredChances.objects.bulk_create([stored], ignore_conflicts=True)


@transaction.atomic
def ask_to_weigh(position: Position, player_id: UUID, address: str) -> None:
    """Queue the job, unless it is under way. Raises `CannotSearchError` and `RateLimitError`."""
    if obstacle := _OBSTACLES.get(solver_state(limits.HINTS)):
        raise CannotSearchError(obstacle)
    if str(position) in _under_way():
        return
    rates.spend("hints", address, _COST_IN_HINTS)
    lock_queue(limits.HINTS)
    _drop_oldest(player_id.hex)
    in_queue = DBTaskResult.objects.filter(queue_name=limits.HINTS, status__in=UNFINISHED).count()
    if len(_under_way()) >= MOST_JOBS or in_queue >= limits.JOBS_PER_QUEUE[limits.HINTS]:
        raise CannotSearchError(Obstacle.QUEUE_FULL)
    weigh_moves.enqueue(str(position), asker=player_id.hex)


def _drop_oldest(asker: str) -> None:
    """Leave room for one more of the player's jobs."""
    own = _unfinished().filter(args_kwargs__kwargs__asker=asker)
    if (excess := own.count() + 1 - JOBS_PER_PLAYER) > 0:
        waiting = own.select_for_update(skip_locked=True).filter(status=TaskResultStatus.READY)
        oldest = list(waiting.order_by("enqueued_at").values_list("pk", flat=True)[:excess])
        DBTaskResult.objects.filter(pk__in=oldest).delete()


def progress_of_weighing(position: Position) -> Wait | Obstacle | None:
    """None if there is no job, but there could be."""
    state = solver_state(limits.HINTS)
    if obstacle := _OBSTACLES.get(state):
        return obstacle
    if str(position) not in _under_way():
        return None
    return Wait.SEARCHING if state is SolverState.READY else Wait.WARMING


def _under_way() -> list[str]:
    return [given["args"][0] for given in _unfinished().values_list("args_kwargs", flat=True)]


def _unfinished() -> "QuerySet[DBTaskResult[..., None]]":
    return DBTaskResult.objects.filter(task_path=weigh_moves.module_path, status__in=UNFINISHED)
