"""The one way to queue work. Every job has an owner, and is deleted with them.

A job's task holds no arguments and always names `run_job`, so the code that does the work can move freely.
"""

from datetime import datetime, timedelta
from enum import IntEnum, StrEnum
from typing import Any, NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.db.models.functions import Now
from django.utils import timezone
from django.utils.module_loading import import_string
from django_tasks import TaskContext, TaskResultStatus, task
from django_tasks_db.models import DBTaskResult

from games.coach import limits
from games.models import Game, Heartbeat, Job, JobKind, SolverState
from games.rules import Position

_UNFINISHED = (TaskResultStatus.READY, TaskResultStatus.RUNNING)


class Priority(IntEnum):
    HINT = 20
    QUICK = 10
    RESUMED = 5
    NORMAL = 0
    EXPLORE = -5
    OPENED = -8
    """From here down nobody asked for the job, so it counts towards no limit and needs no running worker."""
    BACKGROUND = -10


class _Work(NamedTuple):
    function: str
    """Called with the job."""
    queue: str
    priority: Priority


_WORK: dict[str, _Work] = {
    JobKind.POSITION: _Work("games.coach.hints.decide_position", limits.HINTS, Priority.HINT),
    JobKind.SOLVE: _Work("games.coach.search.solve_position", limits.HINTS, Priority.QUICK),
    JobKind.WAY_BACK: _Work("games.coach.hints.find_way_back", limits.HINTS, Priority.NORMAL),
    JobKind.EXPLORE: _Work("games.coach.explore.moves.evaluate_moves", limits.HINTS, Priority.EXPLORE),
    JobKind.WIN: _Work("games.coach.wins.find_win", limits.REVIEWS, Priority.QUICK),
    JobKind.REVIEW: _Work("games.coach.reviewing.review_game", limits.REVIEWS, Priority.NORMAL),
}


class Wait(StrEnum):
    """Why a job has no answer yet."""

    WARMING = "warming"
    QUEUED = "queued"
    SEARCHING = "searching"


class Obstacle(StrEnum):
    """Why no answer is coming."""

    NO_WORKER = "no-worker"
    NO_SOLVER = "no-solver"
    PLAYER_BUSY = "player-busy"
    QUEUE_FULL = "queue-full"
    FAILED = "failed"


class CannotSearchError(Exception):
    def __init__(self, obstacle: Obstacle) -> None:
        super().__init__(obstacle)
        self.obstacle = obstacle


# An idle worker takes a job up sooner than this, and so short a wait is not worth a message of its own.
_NOTICEABLE_WAIT = timedelta(seconds=1)


def living_workers() -> QuerySet[Heartbeat]:
    return Heartbeat.objects.filter(at__gt=Now() - limits.DEAD_AFTER)


def solver_state(queue: str) -> SolverState:
    """That of the queue's best worker."""
    states = set(living_workers().filter(queue=queue).values_list("state", flat=True))
    return next((state for state in SolverState if state in states), SolverState.ABSENT)


def worker_delay(kind: str) -> Wait | Obstacle | None:
    """None if a worker is ready for this kind of job."""
    delays: dict[SolverState, Wait | Obstacle] = {
        SolverState.ABSENT: Obstacle.NO_WORKER,
        SolverState.MISSING: Obstacle.NO_SOLVER,
        SolverState.WARMING: Wait.WARMING,
    }
    return delays.get(solver_state(_WORK[kind].queue))


def current_job(game: Game, kind: JobKind) -> Job | None:
    """The job for the game as it stands now."""
    return Job.objects.select_related("task").filter(game_id=game.id, kind=kind, seq=game.seq).first()


def without_job(games: list[Game], kind: JobKind) -> list[Game]:
    """Those for which no job of this kind is waiting, running or has failed."""
    jobs = Job.objects.filter(game__in=games, kind=kind).exclude(task__status=TaskResultStatus.SUCCESSFUL)
    taken = set(jobs.values_list("game", flat=True))
    return [game for game in games if game.pk not in taken]


def position_job(position: Position, kind: JobKind) -> Job | None:
    """The unfinished one, which serves all who ask about the position."""
    return _unfinished_jobs().filter(kind=kind, position=str(position)).first()


def _unfinished_jobs() -> QuerySet[Job]:
    return Job.objects.select_related("task").filter(task__status__in=_UNFINISHED)


def progress_of(job: Job | None) -> Wait | Obstacle | None:
    """None once the job has done its work, or if there is none."""
    if job is None or job.task.status not in _UNFINISHED:
        return Obstacle.FAILED if job and job.task.status == TaskResultStatus.FAILED else None
    is_held_up = not job.running_since and timezone.now() - job.queued_at > _NOTICEABLE_WAIT
    return worker_delay(job.kind) or (Wait.QUEUED if is_held_up else Wait.SEARCHING)


def start_job(game: Game, kind: JobKind, priority: Priority | None = None) -> Job:
    return _enqueue(Job(player_id=game.player_id, game=game, seq=game.seq, kind=kind), priority)


def start_position_job(player_id: UUID, position: Position, kind: JobKind) -> Job:
    return _enqueue(Job(player_id=player_id, position=str(position), kind=kind))


@transaction.atomic
def _enqueue(job: Job, priority: Priority | None = None) -> Job:
    """Queue a new job, or return the one that is already doing its work. Raises `CannotSearchError`.

    The caller holds the player's or the game's lock.
    """
    priority = _WORK[job.kind].priority if priority is None else priority
    is_asked = priority > Priority.OPENED
    if is_asked and isinstance(delay := worker_delay(job.kind), Obstacle):
        raise CannotSearchError(delay)
    same = _unfinished_jobs().filter(kind=job.kind, game=job.game, seq=job.seq, position=job.position).first()
    if same is None:
        # The player has left the positions of these jobs. A running one stops once it is deleted.
        Job.objects.filter(
            Q(seq__lt=job.seq) | Q(kind=job.kind), player=job.player_id, game=job.game
        ).delete()
    if is_asked and not (same and same.priority > Priority.OPENED):
        _check_room(job)
    if same:
        DBTaskResult.objects.filter(pk=same.task_id, priority__lt=priority).update(priority=priority)
        return same
    job.task_id = _new_task(job, priority)
    job.save()
    return job


def _new_task(job: Job, priority: int) -> UUID:
    return UUID(run_job.using(queue_name=_WORK[job.kind].queue, priority=int(priority)).enqueue().id)


def _check_room(job: Job) -> None:
    queue = _WORK[job.kind].queue
    # Locked until the commit, so that two requests cannot both take a queue's last place.
    list(Heartbeat.objects.select_for_update().filter(queue=queue).order_by("pk").values_list("pk"))
    asked = _unfinished_jobs().filter(task__queue_name=queue, task__priority__gt=Priority.OPENED)
    others = list(asked.values_list("player_id", "kind"))
    if sum(player_id == job.player_id for player_id, _ in others) >= limits.JOBS_PER_PLAYER:
        raise CannotSearchError(Obstacle.PLAYER_BUSY)
    exploring = sum(kind == job.kind == JobKind.EXPLORE for _, kind in others)
    if len(others) >= limits.JOBS_PER_QUEUE[queue] or exploring >= limits.EXPLORE_JOBS:
        raise CannotSearchError(Obstacle.QUEUE_FULL)


@task(queue_name=limits.HINTS, takes_context=True)
def run_job(context: TaskContext) -> None:
    if job := _wanted().select_related("game", "task").filter(task_id=UUID(context.task_result.id)).first():
        import_string(_WORK[job.kind].function)(job)


def is_wanted(job: Job) -> bool:
    """False once the job is deleted, or its game has moved on."""
    return _wanted().filter(pk=job.pk).exists()


def _wanted() -> QuerySet[Job]:
    return Job.objects.filter(Q(game=None) | Q(game__seq=F("seq")))


def others_wait(job: Job, above: int) -> bool:
    """Whether a job with a higher priority than `above` waits in this job's queue."""
    return DBTaskResult.objects.ready().filter(queue_name=_WORK[job.kind].queue, priority__gt=above).exists()


@transaction.atomic
def resume_later(job: Job, priority: int, seconds_spent: float = 0) -> None:
    """Put a running job back in its queue, behind those that are waiting."""
    if row := Job.objects.select_for_update().filter(pk=job.pk):
        row.update(task_id=_new_task(job, priority), seconds_spent=seconds_spent)


def move_guest_jobs(guest_id: UUID, player_id: UUID, **kwargs: Any) -> None:
    Job.objects.filter(player_id=guest_id).update(player_id=player_id)


def delete_task(instance: Job, origin: object, **kwargs: Any) -> None:
    """Called when a job is deleted. A running task is left to end, and a failed one is kept to be read."""
    if getattr(origin, "model", None) is DBTaskResult:
        return
    spent = DBTaskResult.objects.filter(
        pk=instance.task_id, status__in=(TaskResultStatus.READY, TaskResultStatus.SUCCESSFUL)
    )
    if spent.select_for_update(skip_locked=True).values_list("pk"):
        spent.delete()


def finished_before(moment: datetime) -> QuerySet[Any]:
    """For the clean-up. Deleting these tasks deletes their jobs."""
    return DBTaskResult.objects.filter(finished_at__lt=moment)


def delete_dead_heartbeats() -> int:
    return Heartbeat.objects.filter(at__lt=Now() - limits.DEAD_AFTER).delete()[0]
