"""A process that runs the tasks of one queue, or of both.

django-tasks-db's own worker claims and runs them, in a thread for each queue. The main thread stays free
to show that the process is alive, to recover the jobs of those that are not, and to stop at once when told.
"""

import logging
import os
import signal
import socket
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from enum import Enum, auto
from functools import cache
from pathlib import Path

import psutil
from django.db import Error as DatabaseFault
from django.db import connection, transaction
from django.db.models import QuerySet
from django.db.models.functions import Now
from django_tasks import DEFAULT_TASK_BACKEND_ALIAS, TaskResultStatus
from django_tasks_db.management.commands.db_worker import Worker as TaskRunner
from django_tasks_db.models import DBTaskResult

from games import solver
from games.coach import limits
from games.coach.analysis.throttle import in_background
from games.coach.jobs import Priority, living_workers
from games.models import Heartbeat, SolverState
from games.rules import deal
from games.solver.fallible import play_game

logger = logging.getLogger(__name__)

# How long a worker waits between looks at its queue: within a minute of its last job, and at rest.
_BUSY_SECONDS = {limits.HINTS: 0.05, limits.REVIEWS: 0.2}
_IDLE_SECONDS = {limits.HINTS: 0.2, limits.REVIEWS: 1.0}
_IDLE_AFTER_SECONDS = 60
_LOWEST_PRIORITY = {limits.HINTS: Priority.EXPLORE, limits.REVIEWS: Priority.BACKGROUND}
_SECONDS_AFTER_FAULT = 1.0
_REVIEW_NICENESS = 5
_warming = threading.Lock()


class WorkerLostError(Exception):
    """The task's worker died on every attempt."""


def _has_waiting_tasks(queue: str) -> bool:
    """Claiming a task takes SQLite's write lock, which moves would wait for; looking does not.

    This is all that an idle worker does, and composing the query would cost ten times more than running it.
    The priority lets the index skip a backlog in the other queue.
    """
    table = DBTaskResult._meta.db_table
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT 1 FROM {table} WHERE status = 'READY' AND priority >= %s AND queue_name = %s LIMIT 1",
            [int(_LOWEST_PRIORITY[queue]), queue],
        )
        return cursor.fetchone() is not None


def run_waiting_tasks(queue: str, worker_id: str) -> None:
    TaskRunner(
        queue_names=[queue],
        excluded_queue_names=[],
        backend_name=DEFAULT_TASK_BACKEND_ALIAS,
        worker_id=worker_id,
        batch=True,
        interval=0,
        startup_delay=False,
        max_tasks=None,
    ).run()


class Ending(Enum):
    STOPPED = auto()
    BROKE_DOWN = auto()
    COMPILED = auto()
    """The compiler's memory is only given back by starting afresh, from the cache."""


def run_workers(queues: Iterable[str]) -> Ending:
    """Work until a signal comes, or until there is another reason to end."""
    stopping = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stopping.set())
    workers = [Worker(queue, stopping) for queue in queues]
    for worker in workers:
        worker.start()
    while all(worker.is_alive() for worker in workers) and not stopping.is_set():
        for worker in workers:
            worker.send_heartbeat()
        stopping.wait(limits.BEAT_EVERY.total_seconds())
    if not stopping.is_set() and any(worker.has_compiled for worker in workers):
        return Ending.COMPILED
    for worker in workers:
        worker.sign_off()
    return Ending.STOPPED if stopping.is_set() else Ending.BROKE_DOWN


class Worker(threading.Thread):
    def __init__(self, queue: str, stopping: threading.Event) -> None:
        super().__init__(daemon=True)
        self.queue = queue
        # The same after a fresh start in this process, which so takes over its own heartbeat.
        born = round(psutil.Process().create_time())
        self.id = f"{socket.gethostname()[:34]}-{os.getpid()}-{born}-{queue}"
        self.state = SolverState.WARMING if solver.is_available() else SolverState.MISSING
        self.has_compiled = False
        self._stopping = stopping
        self._last_fault = ""
        self._next_recovery = 0.0

    def send_heartbeat(self) -> None:
        with self._surviving_faults():
            beat(self.id, self.queue, self.state)
            if time.monotonic() >= self._next_recovery:
                recover_jobs()
                self._next_recovery = time.monotonic() + limits.DEAD_AFTER.total_seconds() / 2

    def sign_off(self) -> None:
        with self._surviving_faults():
            Heartbeat.objects.filter(pk=self.id).delete()
            recover_jobs()

    def run(self) -> None:
        if self.state is SolverState.MISSING:
            logger.warning("Numba is not installed, so this %s worker cannot search.", self.queue)
            self._stopping.wait()
            return
        # Only POSIX can start afresh in the same process.
        self.has_compiled = warm_up() and os.name == "posix"
        if self.has_compiled:
            return
        if self.queue == limits.REVIEWS and hasattr(os, "nice"):
            os.nice(_REVIEW_NICENESS)
        self.state = SolverState.READY
        logger.info("The %s worker is ready.", self.queue)
        is_in_touch, busy_until = False, 0.0
        while not self._stopping.wait(
            (_BUSY_SECONDS if time.monotonic() < busy_until else _IDLE_SECONDS)[self.queue]
        ):
            with self._surviving_faults():
                was_in_touch, is_in_touch = is_in_touch, False
                if not was_in_touch:
                    # A fault may have kept this worker from reporting on the task that it held.
                    beat(self.id, self.queue, self.state)
                    recover_jobs(idle_worker=self.id)
                if _has_waiting_tasks(self.queue):
                    with in_background() if self.queue == limits.REVIEWS else nullcontext():
                        run_waiting_tasks(self.queue, self.id)
                    busy_until = time.monotonic() + _IDLE_AFTER_SECONDS
                is_in_touch, self._last_fault = True, ""

    @contextmanager
    def _surviving_faults(self) -> Iterator[None]:
        try:
            yield
        except DatabaseFault as error:
            connection.close()
            if (fault := str(error).partition("\n")[0]) != self._last_fault:
                logger.warning("The %s worker is waiting for the database: %s", self.queue, fault)
            self._last_fault = fault
            self._stopping.wait(_SECONDS_AFTER_FAULT)


def beat(worker_id: str, queue: str, state: SolverState) -> None:
    if not Heartbeat.objects.filter(pk=worker_id).update(state=state, at=Now()):
        Heartbeat.objects.create(worker_id=worker_id, queue=queue, state=state, at=Now())


def recover_jobs(*, idle_worker: str = "") -> None:
    """Queue again each task that no living worker is running; fail one that has had its attempts."""
    # Tasks are read before heartbeats, as a worker beats before it takes its first task.
    running = list(DBTaskResult.objects.running().values_list("id", "worker_ids"))
    busy = set(living_workers().values_list("worker_id", flat=True)) - {idle_worker} if running else set()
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


def warm_up() -> bool:
    """Load the solver's machine code. True if some of it had to be compiled, and is now in the cache."""
    with _warming:
        return _load()


@cache
def _load() -> bool:
    before = _checksums()
    solver.warm_up()
    play_game(deal(1), seed=0)
    return _checksums() != before


def _checksums() -> dict[Path, int]:
    # Imported late, since it needs Numba.
    from games.solver.machine_code import cache_folder

    return {path: path.stat().st_mtime_ns for path in cache_folder().glob("*.sha256")}
