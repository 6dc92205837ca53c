"""`crescent extend-catalogue SIZE`: scan on from each level's last deal until the level is that large.

Gentle deals are arranged, where the others are found.
"""

import argparse
from pathlib import Path

from crescent_site.commands.options import Progress, whole_number
from crescent_site.errors import CommandLineError
from games.catalogue import Level, Shelf, ShelfError
from games.catalogue.scanning import fill
from games.catalogue.shelves import SHIPPED
from games.rules import RuleSet, parse_rule_set
from games.solver import SolverUnavailableError

MAX_SIZE = 1_000_000


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "size", type=whole_number(1, MAX_SIZE), metavar="SIZE", help="how many deals each level should hold"
    )
    parser.add_argument("--rules", help="only standard, or only classic")
    parser.add_argument("--level", choices=[level.value for level in Level], help="only this level")
    parser.add_argument(
        "--folder", type=Path, default=SHIPPED, help="where the catalogue is (default: in the package)"
    )


def run(args: argparse.Namespace) -> int:
    progress = Progress()
    try:
        for rules in RuleSet if args.rules is None else [parse_rule_set(args.rules)]:
            for level in Level if args.level is None else [Level(args.level)]:
                shelf = Shelf(args.folder, rules, level)
                before = len(shelf)
                fill(shelf, args.size, progress)
                print(
                    f"{rules} {level}: {len(shelf):,} deals, {len(shelf) - before:,} of them new", flush=True
                )
    except (ShelfError, SolverUnavailableError) as error:
        raise CommandLineError(str(error)) from None
    return 0
