import sys
from typing import Any

from django.core.management.base import BaseCommand

from games.management.audit import audit_games


class Command(BaseCommand):
    help = "Replay every game's log and report each game whose row disagrees with it. Exits 1 if any does."

    def handle(self, *args: Any, **options: Any) -> None:
        checked = faulty = 0
        for result in audit_games():
            checked += 1
            if result.problems:
                faulty += 1
                self.stdout.write(f"{result.game_id}: {'; '.join(result.problems)}")
        self.stdout.write(f"Games replayed: {checked:,}. Disagreeing with their log: {faulty:,}.")
        if faulty:
            sys.exit(1)
