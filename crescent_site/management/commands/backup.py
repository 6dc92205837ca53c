import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection

from games.management.integrity import damage_in


class Command(BaseCommand):
    help = "Write a consistent, checked copy of the SQLite database to a new file, while the site runs."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("This copies SQLite only. Back up PostgreSQL with pg_dump.")
        if not connection.introspection.table_names():
            raise CommandError(f"{connection.settings_dict['NAME']} is empty. Is CRESCENT_DATA_DIR right?")
        try:
            file.touch(mode=0o600, exist_ok=False)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
        try:
            with closing(sqlite3.connect(file)) as copy:
                connection.connection.backup(copy)
                # One file, with no journal beside it.
                copy.execute("PRAGMA journal_mode=DELETE")
                damage = damage_in(copy)
        except sqlite3.Error as error:
            file.unlink()
            raise CommandError(f"Cannot write {file}: {error}.") from None
        if damage:
            raise CommandError(
                f"Wrote {file}, but the database is damaged, so keep your earlier backups: {damage[0]}."
            )
        self.stdout.write(f"Wrote {file}.")
