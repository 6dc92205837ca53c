"""Reading the commands that one request sends. docs/http.md describes the fields."""

from dataclasses import dataclass
from itertools import pairwise

from django.http import QueryDict

from games.rules import Command, Move, NotationError, parse_command, quoted

MOST_COMMANDS = 200
UNKNOWN = "-"


@dataclass(frozen=True, slots=True)
class SentCommand:
    command: Command
    joined: bool = False
    """Whether it is a move that continues the run of the move before it."""
    time_ms: int | None = None
    """The game's play time on the sender's clock."""
    age_ms: int = 0
    """How long before the request it was played."""


@dataclass(frozen=True, slots=True)
class Batch:
    seq: int
    """That of the first command."""
    commands: tuple[SentCommand, ...]
    is_single: bool = False
    """Sent as `move`, which counts as a retry only while it is the last command of the log."""


def read_batch(fields: QueryDict) -> Batch:
    """Raises `NotationError`."""
    is_single = "commands" not in fields
    if is_single:
        runs = [[fields.get("move", "")]]
    elif "move" in fields:
        raise NotationError("Send move or commands, not both.")
    else:
        runs = [run.split(",") for run in fields.get("commands", "").split()]
    count = sum(map(len, runs))
    if not 1 <= count <= MOST_COMMANDS:
        raise NotationError(f"A request holds 1 to {MOST_COMMANDS} commands, not {count:,}.")
    commands = [pair for run in runs for pair in _read_run(run)]
    times = _read_milliseconds(fields, "time" if is_single else "times", count)
    ages = _read_milliseconds(fields, "age" if is_single else "ages", count)
    latest = max(time or 0 for time in times)
    sent = tuple(
        # With no age given, a command is at least as old as the play that followed it.
        SentCommand(command, joined, time, age if age is not None else 0 if time is None else latest - time)
        for (command, joined), time, age in zip(commands, times, ages, strict=True)
    )
    return Batch(parse_seq(fields.get("seq", "")), sent, is_single)


def parse_seq(text: str) -> int:
    if not _is_number(text):
        raise NotationError(f"seq must be the number of commands accepted so far, not {quoted(text)}.")
    return int(text)


def _read_run(words: list[str]) -> list[tuple[Command, bool]]:
    return [
        (command, isinstance(before, Move) and isinstance(command, Move))
        for before, command in pairwise([None, *map(parse_command, words)])
        if command is not None
    ]


def _read_milliseconds(fields: QueryDict, name: str, count: int) -> list[int | None]:
    words = fields.get(name, "").split() or [UNKNOWN] * count
    if len(words) != count:
        raise NotationError(f"{name} needs one value for each command: {count}, not {len(words):,}.")
    for word in words:
        if word != UNKNOWN and not _is_number(word):
            raise NotationError(f"{name} must be in whole milliseconds, not {quoted(word)}.")
    return [None if word == UNKNOWN else int(word) for word in words]


def _is_number(text: str) -> bool:
    return text.isascii() and text.isdigit() and len(text) <= 30
