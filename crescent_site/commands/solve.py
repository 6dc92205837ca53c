"""`crescent solve`: one position a line in, one JSON object a line out."""

import argparse
import json
import math
import sys
from collections import Counter, deque
from collections.abc import Iterator
from functools import partial
from itertools import count

from crescent_site.commands.options import MAX_JOBS, MAX_POSITIONS, Progress, whole_number
from crescent_site.errors import CommandLineError
from games.coach.analysis.traps import find_trap
from games.rules import NotationError, Position, format_moves, parse_position, quoted
from games.solver import DEFAULT_SECONDS, Solution, SolverUnavailableError, Verdict, solve, warm_up
from games.solver.batches import solve_in_order

_MAX_LINE_BYTES = 4096


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--seconds",
        type=_seconds,
        metavar="S",
        help=f"processor time for each position (default {DEFAULT_SECONDS:g}, or no limit with --positions)",
    )
    parser.add_argument(
        "--positions",
        type=whole_number(1, MAX_POSITIONS),
        metavar="N",
        help="how many positions a search may look at; unlike time, this gives the same answer on every run",
    )
    parser.add_argument(
        "--seed",
        type=whole_number(0, 2**63),
        default=0,
        help="another seed searches in another way (default 0)",
    )
    parser.add_argument(
        "--jobs",
        type=whole_number(1, MAX_JOBS),
        default=1,
        metavar="J",
        help="how many positions to search at once, one on each core (default 1)",
    )


def run(args: argparse.Namespace) -> int:
    try:
        warm_up()
    except SolverUnavailableError as error:
        raise CommandLineError(str(error)) from None
    seconds = DEFAULT_SECONDS if args.seconds is None and args.positions is None else args.seconds
    search = partial(solve, seconds=seconds, positions=args.positions, seed=args.seed)
    printer = _Printer()
    solve_in_order(map(printer.expect, _read_positions()), search, printer.show, jobs=args.jobs)
    return 0


class _Printer:
    """Answers go to standard output at once, and a tally to standard error now and then."""

    def __init__(self) -> None:
        self._verdicts: Counter[Verdict] = Counter()
        self._progress = Progress()
        self._unanswered: deque[Position] = deque()

    def expect(self, position: Position) -> Position:
        self._unanswered.append(position)
        return position

    def show(self, solution: Solution) -> None:
        position = self._unanswered.popleft()
        answer = {
            "verdict": solution.verdict,
            "line": format_moves(solution.line),
            "seconds": round(solution.seconds, 3),
            "searched": solution.searched,
        }
        if solution.verdict is Verdict.LOST:
            answer["trapped"] = trap.codes if (trap := find_trap(position)) else []
        print(json.dumps(answer), flush=True)
        self._verdicts[solution.verdict] += 1
        tally = ", ".join(f"{self._verdicts[verdict]} {verdict}" for verdict in Verdict)
        self._progress(f"{self._verdicts.total():,} done: {tally}")


def _read_positions() -> Iterator[Position]:
    for number in count(1):
        line = sys.stdin.buffer.readline(_MAX_LINE_BYTES)
        if not line:
            return
        if len(line) == _MAX_LINE_BYTES:
            raise CommandLineError(f"Line {number} is far too long to be a position.")
        if text := line.decode("utf-8-sig", errors="replace").strip():
            try:
                yield parse_position(text)
            except NotationError as error:
                raise CommandLineError(f"Line {number}: {error}") from None


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds < math.inf:
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not a number above 0.")
    return seconds
