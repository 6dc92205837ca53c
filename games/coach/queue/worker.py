"""A process that runs the tasks of one queue, or of both.

django-tasks-db's own worker claims and runs them, in a thread for each queue. The main thread stays free
to show that the process is alive, to recover the jobs of those that are not, and to stop at once when told.
"""

import logging
import os
import signal
import socket
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from enum import Enum, auto

import psutil
from django.db import Error as DatabaseFault
from django.db import connection
from django_tasks import DEFAULT_TASK_BACKEND_ALIAS
from django_tasks_db.management.commands.db_worker import Worker as TaskRunner
from django_tasks_db.models import DBTaskResult

from games import solver
from games.coach import limits
from games.coach.analysis.pacing import in_background
from games.coach.queue.heartbeats import beat, recover_jobs
from games.coach.queue.review_tasks import queue_due_review
from games.coach.queue.warming import warm_up
from games.models import Heartbeat, SolverState

logger = logging.getLogger(__name__)

_IDLE_SECONDS = {limits.HINTS: 0.05, limits.REVIEWS: 0.2}
_SECONDS_AFTER_FAULT = 1.0
_REVIEW_NICENESS = 5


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
            worker.show_life()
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

    def show_life(self) -> None:
        with self._surviving_faults():
            beat(self.id, self.queue, self.state)
            recover_jobs()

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
        is_in_touch = False
        while not self._stopping.wait(_IDLE_SECONDS[self.queue]):
            with self._surviving_faults():
                was_in_touch, is_in_touch = is_in_touch, False
                if not was_in_touch:
                    # A fault may have kept this worker from reporting on the task that it held.
                    beat(self.id, self.queue, self.state)
                    recover_jobs(idle_worker=self.id)
                # Claiming takes SQLite's write lock, which moves would wait for; looking does not.
                has_work = DBTaskResult.objects.ready().filter(queue_name=self.queue).exists()
                if has_work or (self.queue == limits.REVIEWS and queue_due_review()):
                    with in_background() if self.queue == limits.REVIEWS else nullcontext():
                        run_waiting_tasks(self.queue, self.id)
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
