import signal
import sys
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection

from crescent_site.storage import backups, keys


class Command(BaseCommand):
    help = "Write the SQLite database and the secret key to one new, checked file, while the site runs."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("This copies SQLite only. Back up PostgreSQL with pg_dump.")
        if not connection.introspection.table_names():
            raise CommandError(f"{connection.settings_dict['NAME']} is empty. Is CRESCENT_DATA_DIR right?")
        if file.exists():
            raise CommandError(f"Cannot write {file}: File exists.")
        # So that a backup that is stopped takes its unfinished file away.
        signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
        has_key = keys.fit_the_data(keys.current_keys())
        if damage := backups.back_up(file, keys.current_keys() if has_key else []):
            raise CommandError(
                f"Wrote {file}, but the database is damaged, so keep your earlier backups: {damage[0]}."
            )
        if not has_key:
            raise CommandError(f"Wrote {file}, but with no key. {keys.wrong_key_advice()}")
        self.stdout.write(f"Wrote {file}. It holds the secret key, so keep it private.")
