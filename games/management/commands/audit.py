import sys
from typing import Any

from django.core.management.base import BaseCommand
from django.db import connection

from games.management.audit import audit_games, damage_in


class Command(BaseCommand):
    help = "Check SQLite's file, and each game's row against its log. Exits 1 if anything is wrong."

    def handle(self, *args: Any, **options: Any) -> None:
        connection.ensure_connection()
        if connection.vendor == "sqlite" and (damage := damage_in(connection.connection)):
            self.stdout.write("\n".join(["The database file is damaged. Restore a backup.", *damage]))
            sys.exit(1)
        checked = faulty = 0
        for result in audit_games():
            checked += 1
            if result.problems:
                faulty += 1
                self.stdout.write(f"{result.game_id}: {'; '.join(result.problems)}")
        self.stdout.write(f"Games replayed: {checked:,}. Disagreeing with their log: {faulty:,}.")
        if faulty:
            sys.exit(1)
