"""Bringing the database and the static files up to date. Several launchers may do this at once."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from crescent_site import database, static_files
from crescent_site.environment.data_folder import writing_to
from crescent_site.errors import CommandLineError

logger = logging.getLogger("crescent")
MIGRATION_LOCK = int.from_bytes(b"crescent")


def prepare() -> None:
    if reason := database.why_unreachable():
        raise CommandLineError(reason)
    with writing_to(settings.DATA_DIR), FileLock(settings.DATA_DIR / "prepare.lock", mode=0o600):
        try:
            _migrate()
        finally:
            database.disconnect()
        if not static_files.is_collected(settings.STATIC_ROOT):
            logger.info("Collecting the static files.")
            # Not cleared first, so that pages still open from the last release find their files.
            call_command("collectstatic", interactive=False, verbosity=0)


def _migrate() -> None:
    if _is_behind():
        with _database_to_ourselves():
            if _is_behind():
                logger.info("Migrating the database.")
                call_command("migrate", interactive=False, verbosity=0, skip_checks=True)


def _is_behind() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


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
