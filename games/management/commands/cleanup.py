from typing import Any

from django.core.management.base import BaseCommand

from games.management.cleanup import clean_up


class Command(BaseCommand):
    help = "Delete idle guests, expired sessions and finished jobs. `crescent serve` runs this every hour."

    def handle(self, *args: Any, **options: Any) -> None:
        counts = ", ".join(f"{kind} {count:,}" for kind, count in clean_up().items())
        self.stdout.write(f"Cleaned up: {counts}.")
