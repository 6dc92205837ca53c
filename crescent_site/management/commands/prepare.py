import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand
from django.db import connection

from crescent_site import database, static_files
from crescent_site.environment.data_folder import writing_to
from crescent_site.storage import keys, locks, schema

logger = logging.getLogger("crescent")
MIGRATION_LOCK = int.from_bytes(b"crescent")


class Command(BaseCommand):
    help = "Check the key, migrate, and collect the static files, as `crescent serve` does at every start."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        """Several launchers may run this at once."""
        with writing_to(settings.DATA_DIR), locks.preparing(settings.DATA_DIR):
            try:
                _migrate()
            finally:
                database.disconnect()
            if not static_files.is_collected(settings.STATIC_ROOT):
                logger.info("Collecting the static files.")
                # Not cleared first, so that pages still open from the last release find their files.
                call_command("collectstatic", interactive=False, verbosity=0)


def _migrate() -> None:
    with _database_to_ourselves():
        schema.refuse_newer()
        keys.refuse_wrong_key()
        if schema.is_behind():
            logger.info("Migrating the database.")
            call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
        else:
            keys.accept_current_key()


@contextmanager
def _database_to_ourselves() -> Iterator[None]:
    """The file lock covers SQLite; PostgreSQL may be shared with launchers on other machines.

    The lock belongs to a transaction on a connection of its own. PgBouncer would keep a session's for ever.
    """
    if connection.vendor != "postgresql":
        yield
        return
    driver = connection.Database  # type: ignore[attr-defined]
    with connection.wrap_database_errors, driver.connect(**connection.get_connection_params()) as holder:
        # Polled, since a statement that waits would hold up a concurrent index build for ever.
        while not holder.execute(f"SELECT pg_try_advisory_xact_lock({MIGRATION_LOCK})").fetchone()[0]:
            holder.rollback()
            time.sleep(0.2)
        holder.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        yield
