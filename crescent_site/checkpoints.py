"""Safe checkpoints for the versions of SQLite that have the "WAL-reset bug".

There, a checkpoint that starts while another connection's commit resets the log can mark commits as copied
that are not, and lose them: https://sqlite.org/wal.html#walresetbug. So SQLite's own checkpoints are turned
off, and each process makes them under the write lock, when no commit can run.
"""

import sqlite3
import time
from contextlib import closing, suppress
from functools import cache
from pathlib import Path
from threading import Thread
from typing import Any

from django.db.backends.base.base import BaseDatabaseWrapper

LOG_BYTES = 4 * 2**20
"""A log that has grown past this is due. SQLite cuts it back to this size once it has been copied."""
PRAGMAS = f"PRAGMA wal_autocheckpoint=0; PRAGMA journal_size_limit={LOG_BYTES}"
_LOOK_EVERY_SECONDS = 0.5


def has_wal_reset_bug(version: tuple[int, int, int] = sqlite3.sqlite_version_info) -> bool:
    is_patched = (3, 44, 6) <= version < (3, 45) or (3, 50, 7) <= version < (3, 51)
    return version < (3, 51, 3) and not is_patched


def watch_log(connection: BaseDatabaseWrapper, **kwargs: Any) -> None:
    if connection.vendor == "sqlite" and has_wal_reset_bug():
        _start_watching(Path(connection.settings_dict["NAME"]).resolve())


def checkpoint(database: Path) -> None:
    """SQLite's locking modes of checkpoint will not do: when the lock is busy, they go on without it."""

    def connect() -> closing[sqlite3.Connection]:
        return closing(sqlite3.connect(f"{database.as_uri()}?mode=rw", uri=True, isolation_level=None))

    with connect() as copier, connect() as holder:
        copier.executescript("PRAGMA synchronous=FULL; PRAGMA fullfsync=ON")
        holder.execute("BEGIN IMMEDIATE")
        copier.execute("PRAGMA wal_checkpoint(PASSIVE)")


@cache
def _start_watching(database: Path) -> None:
    Thread(target=_watch, args=[database], name="checkpoints", daemon=True).start()


def _watch(database: Path) -> None:
    log = database.with_name(f"{database.name}-wal")
    while True:
        time.sleep(_LOOK_EVERY_SECONDS)
        # After a fault the commits are still safe in the log, and requests report the fault itself.
        with suppress(OSError, sqlite3.Error):
            if log.stat().st_size > LOG_BYTES:
                checkpoint(database)
