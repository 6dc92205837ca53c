import logging
import os
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from games.coach import limits
from games.coach.queue.worker import Worker


class Command(BaseCommand):
    help = "Run the solver's searches for one queue. A site needs a worker for each."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--queue", required=True, choices=[limits.HINTS, limits.REVIEWS])

    def handle(self, *, queue: str, **options: Any) -> None:
        # It would announce a new worker for every batch of tasks.
        logging.getLogger("django_tasks_db").setLevel(logging.WARNING)
        stopped_cleanly = Worker(queue).run()
        logging.shutdown()
        # A search or the compiler may still be running, and Python's own exit would pull its memory away.
        os._exit(0 if stopped_cleanly else 1)
