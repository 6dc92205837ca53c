"""`crescent make-puzzles COUNT`: add puzzles to the end of a file. Those already there stay as they are."""

import argparse
from itertools import islice
from pathlib import Path

from crescent_site.commands.options import whole_number
from crescent_site.errors import CommandLineError
from games.puzzles.composing import NoPuzzleError, compose_puzzles
from games.puzzles.making import make_puzzles
from games.puzzles.shipped import SHIPPED, read_puzzles
from games.puzzles.themes import SHORT, THEMES
from games.rules import RuleSet, parse_rule_set
from games.solver import SolverUnavailableError

MAX_COUNT = 100_000


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "count", type=whole_number(1, MAX_COUNT), metavar="COUNT", help="how many to add for each rule set"
    )
    parser.add_argument("--seed", type=int, default=1, help="the same seed gives the same puzzles")
    parser.add_argument("--rules", help="only standard, or only classic")
    themes = [theme for theme in THEMES if theme != SHORT]
    parser.add_argument("--themes", nargs="+", choices=themes, help="compose short puzzles on these, in turn")
    parser.add_argument("--file", type=Path, default=SHIPPED, help="where they go (default: in the package)")


def run(args: argparse.Namespace) -> int:
    rule_sets = list(RuleSet) if args.rules is None else [parse_rule_set(args.rules)]
    try:
        with args.file.open("a", encoding="ascii", newline="\n", buffering=1) as file:
            known = _ids_in(args.file)
            for rules in rule_sets:
                seed, themes = args.seed, args.themes
                made = compose_puzzles(rules, seed, themes) if themes else make_puzzles(rules, seed)
                fresh = (puzzle for puzzle in made if puzzle.id not in known)
                for puzzle in islice(fresh, args.count):
                    file.write(puzzle.row)
                    known.add(puzzle.id)
    except OSError as error:
        raise CommandLineError(f"Cannot write {args.file}: {error.strerror}.") from None
    except (NoPuzzleError, SolverUnavailableError) as error:
        raise CommandLineError(str(error)) from None
    print(f"{args.file} holds {len(known):,} puzzles")
    return 0


def _ids_in(path: Path) -> set[str]:
    try:
        return {puzzle.id for puzzle in read_puzzles(path)}
    except ValueError:
        raise CommandLineError(f"{path} is not a file of puzzles.") from None
