"""The `crescent` command."""

import argparse
import io
import os
import sys
from importlib import import_module
from importlib.metadata import version
from typing import NoReturn

from crescent_site.errors import CommandLineError
from games.rules import RulesError

COMMANDS = {
    "serve": "migrate, then serve the site and run its workers",
    "deal": "print a deal's starting position",
    "verify": "replay a game record and print the final position",
    "analyse": "review a game record: its chances, slips and losing move",
    "solve": "solve the positions on standard input, one a line",
    "catalogue": "list the shipped winnable deals with their winning moves",
    "extend-catalogue": "find or arrange, grade and add more winnable deals",
    "puzzles": "list the shipped puzzles, one JSON object a line",
    "make-puzzles": "cut more puzzles from played-out games",
    "measure-odds": "measure how often deals can be won",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise CommandLineError(message)


def main(argv: list[str] | None = None) -> int:
    name, *arguments = (sys.argv[1:] if argv is None else argv) or ["--help"]
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "crescent_site.settings")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A file's name may hold any byte.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        if name in ("-h", "--help"):
            print(_overview())
            return 0
        if name in ("version", "--version"):
            print(f"Crescent Solitaire {version('crescent-solitaire')}")
            return 0
        return _run(name, arguments) if name in COMMANDS else _run_django(name, arguments)
    except (CommandLineError, RulesError) as error:
        print(f"crescent: {error}", file=sys.stderr)
        return 2
    except UnicodeError:
        print("crescent: The input holds a byte that is not UTF-8.", file=sys.stderr)
        return 2
    except BrokenPipeError:
        # The reader left, as `head` does; keep Python from complaining as it closes the stream.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return 130


def _overview() -> str:
    rows = "\n".join(f"  {name:18}{summary}" for name, summary in COMMANDS.items())
    django = "`crescent help` lists the others: backup, restore, audit and all of Django's own."
    return f"usage: crescent COMMAND [options]\n\n{rows}\n\n{django}"


def _run(name: str, arguments: list[str]) -> int:
    module = import_module(f"crescent_site.commands.{name.replace('-', '_')}")
    parser = _Parser(prog=f"crescent {name}", description=COMMANDS[name].capitalize() + ".")
    module.configure(parser)
    status: int = module.run(parser.parse_args(arguments))
    return status


def _run_django(name: str, arguments: list[str]) -> int:
    # Imported late, so that the commands on cards alone start at once and need no data folder.
    from crescent_site.django_commands import run_command

    return run_command(name, arguments, list(COMMANDS))
