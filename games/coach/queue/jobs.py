"""Asking for a search, within the bounds on one player and on the queue."""

from datetime import timedelta
from enum import StrEnum
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django_tasks import TaskResultStatus
from django_tasks.base import Task
from django_tasks_db.models import DBTaskResult

from games.coach import limits
from games.coach.queue.heartbeats import lock_queue, solver_state
from games.models import Errand, Game, Job, SolverState
from games.models.jobs import UNFINISHED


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


_OBSTACLES = {SolverState.ABSENT: Obstacle.NO_WORKER, SolverState.MISSING: Obstacle.NO_SOLVER}
# An idle worker takes a job up sooner than this, and so short a wait is not worth a message of its own.
_NOTICEABLE_WAIT = timedelta(seconds=1)


def current_job(game: Game, errand: Errand) -> Job | None:
    """The job for the game as it stands now."""
    return Job.objects.select_related("task").filter(game_id=game.id, errand=errand, seq=game.seq).first()


def progress_of(job: Job | None) -> Wait | Obstacle | None:
    """None once the job has done its work, or if there is none."""
    if job is None or not job.is_unfinished:
        return Obstacle.FAILED if job and job.has_failed else None
    state = solver_state(job.task.queue_name)
    if state is not SolverState.READY:
        return _OBSTACLES.get(state, Wait.WARMING)
    is_held_up = not job.is_running and timezone.now() - job.task.enqueued_at > _NOTICEABLE_WAIT
    return Wait.QUEUED if is_held_up else Wait.SEARCHING


@transaction.atomic
def start_job(game: Game, errand: Errand, task: Task[..., Any]) -> Job:
    """Queue the task, unless it is under way already. The caller holds the player's or game's lock."""
    if obstacle := _OBSTACLES.get(solver_state(task.queue_name)):
        raise CannotSearchError(obstacle)
    job = current_job(game, errand)
    if job and job.is_unfinished:
        DBTaskResult.objects.filter(job=job, priority__lt=task.priority).update(priority=task.priority)
        return job
    _drop_jobs(game, errand)
    _check_room(game, task.queue_name)
    queued = task.enqueue(str(game.id), game.seq)
    return Job.objects.create(game=game, errand=errand, seq=game.seq, task_id=queued.id)


def _drop_jobs(game: Game, errand: Errand) -> None:
    """Forget the game's job for the errand, and all those for positions that it has left."""
    jobs = Job.objects.filter(Q(seq__lt=game.seq) | Q(errand=errand), game_id=game.id)
    if task_ids := list(jobs.values_list("task_id", flat=True)):
        # A running task stops when it sees that the game has moved on; a failed one is kept to be read.
        spent = DBTaskResult.objects.select_for_update(skip_locked=True).filter(
            pk__in=task_ids, status__in=(TaskResultStatus.READY, TaskResultStatus.SUCCESSFUL)
        )
        DBTaskResult.objects.filter(pk__in=list(spent.values_list("pk", flat=True))).delete()
        jobs.delete()


def _check_room(game: Game, queue: str) -> None:
    lock_queue(queue)
    # An unasked job gives way to any other, so it takes nobody's place.
    asked = DBTaskResult.objects.filter(queue_name=queue, priority__gt=limits.UNASKED_PRIORITY)
    unfinished = asked.filter(status__in=UNFINISHED)
    players = list(unfinished.values_list("job__game__player_id", flat=True))
    if players.count(game.player_id) >= limits.JOBS_PER_PLAYER:
        raise CannotSearchError(Obstacle.PLAYER_BUSY)
    if len(players) >= limits.JOBS_PER_QUEUE[queue]:
        raise CannotSearchError(Obstacle.QUEUE_FULL)
