"""The real worker, but each search waits at a gate, so that a test can act in the middle of a job."""

import sys
import time
from pathlib import Path

from drivers.servers import Worker
from drivers.waiting import wait_for


class GatedWorker(Worker):
    def __init__(self, queue, folder):
        super().__init__(queue)
        self._gate = Path(folder) / f"{queue}-gate"
        self.command = [sys.executable, "-P", "-m", __name__, queue, str(self._gate)]

    def wait_until_searching(self):
        wait_for(self._gate.with_suffix(".reached").exists, "the worker to begin a search")

    def open_gate(self):
        self._gate.touch()


def _run(queue, gate):
    import django

    django.setup()
    from django.core.management import call_command

    from games.coach.search import Searcher

    begin = Searcher.__init__

    def begin_when_open(*arguments, **options):
        gate.with_suffix(".reached").touch()
        while not gate.exists():
            time.sleep(0.02)
        begin(*arguments, **options)

    Searcher.__init__ = begin_when_open
    call_command("worker", queue=queue)


if __name__ == "__main__":
    _run(sys.argv[1], Path(sys.argv[2]))
