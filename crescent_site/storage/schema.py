"""Whether the database is of this release, an older one or a newer one."""

from collections.abc import Iterable

from django.core.management.base import CommandError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

OWN_APPS = ("accounts", "games")

Migration = tuple[str, str]


def applied_migrations() -> list[Migration]:
    return list(MigrationRecorder(connection).applied_migrations())


def is_newer(applied: Iterable[Migration]) -> bool:
    known = MigrationLoader(None).disk_migrations
    return any(app in OWN_APPS and (app, name) not in known for app, name in applied)


def is_behind() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def refuse_newer() -> None:
    if is_newer(applied_migrations()):
        raise CommandError(
            "The database is from a newer release of Crescent Solitaire. "
            "Install that release, or restore a backup that this one made."
        )


def require_current() -> None:
    refuse_newer()
    if is_behind():
        state = "is from an older release" if applied_migrations() else "is not set up"
        raise CommandError(f"The database {state}. Run `crescent migrate` first.")
