from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection

from crescent_site.storage import backups, keys


class Command(BaseCommand):
    help = "Put back the database and the secret key that `crescent backup` wrote. Stop the site first."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("This restores SQLite only. Restore PostgreSQL with pg_restore.")
        kept, secret_keys = backups.restore(file)
        self.stdout.write(f"Restored {file}.")
        if kept:
            self.stdout.write(f"What it replaced is kept for {settings.KEPT_COPIES_DAYS} days in {kept}.")
        if not keys.fit_the_data(secret_keys):
            self.stdout.write(f"The site will not start yet. {keys.wrong_key_advice()}")
