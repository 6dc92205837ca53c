"""Django's management commands through `crescent`, held to its rule: bad input gives one line."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from difflib import get_close_matches

import django
from django.core import management
from django.core.exceptions import ImproperlyConfigured
from django.core.management.base import CommandError, SystemCheckError
from django.db import Error
from django.db.migrations.exceptions import InconsistentMigrationHistory

from crescent_site import database
from crescent_site.errors import CommandLineError
from crescent_site.storage import schema

NEED_CURRENT_TABLES = {
    *("audit", "changepassword", "cleanup", "clearsessions", "createsuperuser"),
    *("demo_account", "dumpdata", "loaddata", "worker"),
}


@contextmanager
def _django_set_up() -> Iterator[None]:
    """Start Django, and turn whatever is wrong with the settings or the database into one line."""
    try:
        django.setup()
        yield
    except (SystemCheckError, BrokenPipeError):
        raise
    except (ImproperlyConfigured, CommandError, InconsistentMigrationHistory) as error:
        raise CommandLineError(" ".join(str(error).removeprefix("Error: ").split())) from None
    except Error as error:
        raise CommandLineError(database.why_unreachable() or _explain(error)) from None
    except EOFError:
        raise CommandLineError("The input ended before the command had its answer.") from None
    except OSError as error:
        raise CommandLineError(f"{type(error).__name__}: {database.first_line(error)}.") from None


def run_command(name: str, arguments: list[str], own_commands: list[str]) -> int:
    try:
        with _django_set_up():
            if name == "help" and not arguments:
                management.execute_from_command_line(["crescent", name])
            elif name == "help":
                _load(arguments[0], own_commands).print_help("crescent", arguments[0])
            else:
                _execute(name, arguments, own_commands)
    except SystemCheckError as error:
        print(error, file=sys.stderr)
        return 1
    return 0


def _execute(name: str, arguments: list[str], own_commands: list[str]) -> None:
    command = _load(name, own_commands)
    options = vars(command.create_parser("crescent", name).parse_args(arguments))
    if options["settings"] not in (None, os.environ["DJANGO_SETTINGS_MODULE"]):
        raise CommandLineError("Choose other settings with DJANGO_SETTINGS_MODULE, not --settings.")
    try:
        _check_database(name)
        command.execute(*options.pop("args", ()), **options)
    finally:
        database.disconnect()


def _check_database(name: str) -> None:
    if name not in {*NEED_CURRENT_TABLES, "prepare"}:
        return
    if reason := database.why_unreachable():
        # A worker waits for a database that is away.
        if name != "worker":
            raise CommandLineError(reason)
    elif name in NEED_CURRENT_TABLES:
        schema.require_current()


def _load(name: str, own_commands: list[str]) -> management.BaseCommand:
    commands = management.get_commands()
    if name in commands:
        return management.load_command_class(commands[name], name)
    near = get_close_matches(name, [*own_commands, *commands], n=1)
    advice = f"Did you mean `crescent {near[0]}`?" if near else "`crescent --help` lists the commands."
    raise CommandLineError(f"There is no command {name[:80]!r}. {advice}")


def _explain(error: Error) -> str:
    reason = database.first_line(error)
    if reason.startswith(("no such table", "no such column", "relation ", "column ")):
        return f"The database is not migrated ({reason}). Run `crescent migrate` first."
    return f"The database failed: {reason}."
