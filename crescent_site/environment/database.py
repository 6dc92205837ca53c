"""SQLite in the data folder, or the PostgreSQL of `DATABASE_URL`."""

import os
from pathlib import Path
from typing import Any

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

from crescent_site import checkpoints
from crescent_site.environment import variables
from crescent_site.environment.data_folder import DATABASE_FILE, keep_private, writing_to

PATIENCE_SECONDS = 5


def database(folder: Path) -> dict[str, Any]:
    url = variables.text("DATABASE_URL")
    if url and not url.startswith("sqlite:"):
        return postgresql(url)
    path = Path(_parse(url)["NAME"]) if url else folder / DATABASE_FILE
    if path.name in ("", ":memory:"):
        raise ImproperlyConfigured("DATABASE_URL must name a file for SQLite: the processes share no memory.")
    with writing_to(path.parent):
        # SQLite gives its journal files the permissions of this one.
        keep_private(path)
        if not os.access(path, os.W_OK):
            raise OSError(0, f"{path.name} is read-only")
    return sqlite(path)


def sqlite(path: Path) -> dict[str, Any]:
    # A move is on the disk before it is acknowledged, so it outlasts a power cut. macOS needs `fullfsync`.
    pragmas = "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON"
    if checkpoints.has_wal_reset_bug():
        pragmas += f"; {checkpoints.PRAGMAS}"
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": path,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # SQLite has no row locks: taking the write lock as a transaction begins does the same job.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": pragmas,
        },
    }


def postgresql(url: str) -> dict[str, Any]:
    config = _parse(url)
    if config["ENGINE"] != "django.db.backends.postgresql" or not config["NAME"]:
        raise _bad_url()
    # They outlive a transaction, which PgBouncer's connections do not.
    config["DISABLE_SERVER_SIDE_CURSORS"] = True
    config["OPTIONS"] = {
        "connect_timeout": PATIENCE_SECONDS,
        # Notice within half a minute a server that vanished without closing its connections.
        "keepalives_idle": 10,
        "keepalives_interval": 5,
        "keepalives_count": 3,
        "tcp_user_timeout": 25_000,
        **config.get("OPTIONS", {}),
        "pool": {
            "min_size": 1,
            "max_size": variables.number("CRESCENT_POOL_SIZE", 8, least=2, most=1000),
            "timeout": PATIENCE_SECONDS,
            # The pool doubles its pause after each failure. Giving up early lets the next request start
            # afresh, so the site is back seconds after the database, however long that was away.
            "reconnect_timeout": 2,
        },
    }
    return config


def _parse(url: str) -> dict[str, Any]:
    try:
        return dict(dj_database_url.parse(url))
    except ValueError:
        raise _bad_url() from None


def _bad_url() -> ImproperlyConfigured:
    return ImproperlyConfigured(
        "DATABASE_URL must look like postgres://USER:PASSWORD@HOST:PORT/NAME, "
        "with any special character in the password percent-encoded."
    )
