"""Living with a database that may go away."""

from typing import Any

from django.apps import apps
from django.db import InterfaceError, InternalError, OperationalError, connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.utils import timezone

FAULTS = (OperationalError, InterfaceError, InternalError)
"""The database is away, full, locked or read-only. Its other errors are our bugs."""


def replace_if_dead(connection: BaseDatabaseWrapper, **kwargs: Any) -> None:
    """Swap a pooled connection that the server has closed, as a restart closes them all.

    `CONN_HEALTH_CHECKS` would cost each request a round trip. This only reads what has already arrived.
    """
    if not getattr(connection, "pool", None):
        return
    try:
        # The first read may find the server's farewell; the second then finds the end.
        connection.connection.pgconn.consume_input()
        connection.connection.pgconn.consume_input()
    except connection.Database.OperationalError:  # type: ignore[attr-defined]
        connection.close()
        connection.connect()


def try_writing() -> None:
    """Commit a write that leaves no trace, or raise the database's reason for refusing."""
    # Looked up late, since the command line imports this module before Django is set up.
    allowances = apps.get_model("accounts", "Allowance").objects
    with transaction.atomic():
        allowances.create(key="write check", refilled_at=timezone.now()).delete()


def disconnect() -> None:
    """For good: closing a pooled connection only hands it back, with its session and its locks."""
    connections.close_all()
    if connection.vendor == "postgresql":
        connection.close_pool()  # type: ignore[attr-defined]


def why_unreachable() -> str | None:
    """One line on why the database cannot be opened. It goes past the pool, which only says "timed out"."""
    config = connection.settings_dict
    driver = connection.Database  # type: ignore[attr-defined]
    try:
        direct = driver.connect(**connection.get_connection_params())
        try:
            direct.execute("SELECT 1 FROM sqlite_master" if connection.vendor == "sqlite" else "SELECT 1")
        finally:
            direct.close()
    except driver.Error as error:
        name = config["NAME"] if connection.vendor == "sqlite" else "of DATABASE_URL"
        return f"Cannot open the database {name}: {first_line(error)}."
    return None


def first_line(error: BaseException) -> str:
    return " ".join(str(error).strip().partition("\n")[0].split()).rstrip(".")
