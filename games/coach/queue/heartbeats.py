"""Which workers are alive, and what becomes of the jobs of those that are not."""

from django.db import transaction
from django.db.models import QuerySet
from django.db.models.functions import Now
from django_tasks import TaskResultStatus
from django_tasks_db.models import DBTaskResult

from games.coach import limits
from games.models import Heartbeat, SolverState


class WorkerLostError(Exception):
    """The task's worker died on every attempt."""


def beat(worker_id: str, queue: str, state: SolverState) -> None:
    if not Heartbeat.objects.filter(pk=worker_id).update(state=state, at=Now()):
        Heartbeat.objects.create(worker_id=worker_id, queue=queue, state=state, at=Now())


def solver_state(queue: str) -> SolverState:
    """That of the queue's best worker."""
    states = set(_living().filter(queue=queue).values_list("state", flat=True))
    return next((state for state in SolverState if state in states), SolverState.ABSENT)


def lock_queue(queue: str) -> None:
    """Until the commit, so that two requests cannot both take a queue's last place."""
    list(Heartbeat.objects.select_for_update().filter(queue=queue).order_by("pk").values_list("pk"))


def recover_jobs(*, idle_worker: str = "") -> None:
    """Queue again each task that no living worker is running; fail one that has had its attempts."""
    # Tasks are read before heartbeats, as a worker beats before it takes its first task.
    running = list(DBTaskResult.objects.running().values_list("id", "worker_ids"))
    busy = set(_living().values_list("worker_id", flat=True)) - {idle_worker} if running else set()
    for task_id, worker_ids in running:
        if worker_ids[-1] not in busy:
            _recover(DBTaskResult.objects.running().filter(pk=task_id), worker_ids)


@transaction.atomic
def _recover(found: QuerySet[DBTaskResult], worker_ids: list[str]) -> None:  # type: ignore[type-arg]
    task = found.select_for_update().first()
    if task is None or task.worker_ids != worker_ids:
        return
    if len(worker_ids) < limits.ATTEMPTS:
        found.update(status=TaskResultStatus.READY)
    else:
        task.set_failed(WorkerLostError(f"Lost workers: {', '.join(worker_ids)}"))


def _living() -> QuerySet[Heartbeat]:
    return Heartbeat.objects.filter(at__gt=Now() - limits.DEAD_AFTER)
