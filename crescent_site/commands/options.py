"""What several commands have in common."""

import argparse
import sys
import time
from collections.abc import Callable
from pathlib import Path

from crescent_site.errors import CommandLineError
from games.rules import MAX_RECORD_BYTES, Record, parse_record, quoted

MAX_JOBS = 64
MAX_POSITIONS = 10**15
PROGRESS_SECONDS = 5.0


def whole_number(low: int, high: int) -> Callable[[str], int]:
    """An option's type."""

    def read(text: str) -> int:
        if not (text.isdecimal() and len(text) <= len(str(high)) and low <= int(text) <= high):
            raise argparse.ArgumentTypeError(f"{quoted(text)} is not a whole number from {low} to {high:,}.")
        return int(text)

    return read


def add_record_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a game record, or - for standard input")


def read_record(file: str) -> Record:
    try:
        with sys.stdin.buffer if file == "-" else Path(file).open("rb") as source:
            # One byte past the limit is enough for the parser to refuse it.
            record = parse_record(source.read(MAX_RECORD_BYTES + 1))
    except OSError as error:
        raise CommandLineError(f"Cannot read {quoted(file, 200)}: {error.strerror}.") from None
    if record.left_out:
        print(f"Left out: {quoted(' '.join(record.left_out), 200)}", file=sys.stderr)
    return record


class Progress:
    """Call it as often as you like: it writes a line to standard error only now and then."""

    def __init__(self) -> None:
        self._began = self._shown = time.monotonic()

    def __call__(self, news: str) -> None:
        if (now := time.monotonic()) - self._shown >= PROGRESS_SECONDS:
            self._shown = now
            print(f"{now - self._began:.0f} s: {news}", file=sys.stderr)
