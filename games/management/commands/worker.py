import logging
import os
import sys
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from games.coach import limits
from games.coach.worker import Ending, run_workers


class Command(BaseCommand):
    help = "Run the solver's searches for one queue or for both. A site needs a worker for each."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--queue", required=True, nargs="+", choices=[limits.HINTS, limits.REVIEWS])

    def handle(self, *, queue: list[str] | str, **options: Any) -> None:
        # It would announce a new worker for every batch of tasks.
        logging.getLogger("django_tasks_db").setLevel(logging.WARNING)
        ending = run_workers([queue] if isinstance(queue, str) else dict.fromkeys(queue))
        logging.shutdown()
        if ending is Ending.COMPILED:
            os.execv(sys.executable, [sys.executable, *sys.orig_argv[1:]])
        # A search or the compiler may still be running, and Python's own exit would pull its memory away.
        os._exit(0 if ending is Ending.STOPPED else 1)
