from typing import Any

from django.core.management.commands import migrate
from django.db import connection

from crescent_site.storage import backups, keys, schema


class Command(migrate.Command):
    """Django's own, but it refuses a newer release's data and the wrong key, and copies SQLite first."""

    stealth_options = ("any_key",)

    def handle(self, *args: Any, any_key: bool = False, **options: Any) -> None:
        if options["plan"] or options["check_unapplied"]:
            super().handle(*args, **options)
            return
        schema.refuse_newer()
        if not any_key:
            keys.refuse_wrong_key()
        if connection.vendor == "sqlite" and (applied := schema.applied_migrations()) and schema.is_behind():
            # Named by where it starts, so that a migration that keeps failing does not fill the disk.
            copy = backups.keep_copy(f"before-migration-{len(applied) + 1}")
            self.stdout.write(f"The database as it was is kept in {copy}.")
        super().handle(*args, **options)
        keys.accept_current_key()
