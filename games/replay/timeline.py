"""A game as numbered steps. Step 0 is the deal; no position is needed to list the others.

`Line` answers the same commands, but copies its text each time, which a whole log cannot afford.
"""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import lru_cache
from typing import NamedTuple, Self

from django.utils.functional import cached_property

from games.models import Game
from games.models.game import deal_name
from games.play.clock import counted_gap_ms
from games.rules import Action, Command, Home, Move, Position, Record, RuleSet, Undo, parse_command

LONGEST_PAUSE = timedelta(seconds=5)
"""At the player's own pace, a longer think is cut to this."""
PAUSE_UNIT = timedelta(milliseconds=100)

_read_command = lru_cache(maxsize=1024)(parse_command)


class Step(NamedTuple):
    command: Command | None
    """None for the deal."""
    move: Move | None
    """The move played, or played again. None when the step takes moves back, or changes nothing."""
    depth: int
    """The length of the line after this step."""
    pause: int = 0
    """The time taken over this step, in `PAUSE_UNIT`s."""


@dataclass(frozen=True)
class Timeline:
    rules: RuleSet
    deal: int | None
    start: Position
    title: str
    steps: list[Step]
    """Everything that happened."""
    kept: list[int]
    """The numbers of the steps that make up the final line, the deal first."""
    opening: int = 0
    """The moves that a practice game was given."""

    @classmethod
    def of_record(cls, record: Record) -> Self:
        steps = _dealt_and_played(record.moves)
        return cls(
            record.rules, record.deal, record.start, deal_name(record.deal), steps, list(range(len(steps)))
        )

    @classmethod
    def of_game(cls, game: Game) -> Self:
        line = game.line
        opening = (line.step(index)[0] for index in range(line.opening))
        # Commands that arrive while this is read belong to a later row than the one in hand.
        log = game.log.filter(seq__lt=game.seq).order_by("seq").values_list("command", "at", "time_ms")
        return cls(
            RuleSet(game.rules),
            game.deal,
            game.start_position,
            game.title,
            *_follow(opening, log.iterator()),
            line.opening,
        )

    @cached_property
    def best(self) -> list[int]:
        """Like `kept`, for the line that got most cards home. Of equals, it is the one stood on last."""
        homes, most, end = [0], 0, 0
        for number, (_, move, depth, _) in enumerate(self.steps):
            if move:
                homes.append(homes[-1] + isinstance(move, Home))
            del homes[depth + 1 :]
            if homes[-1] >= most:
                most, end = homes[-1], number
        numbers, depth = [], self.steps[end].depth
        for number in range(end, 0, -1):
            if self.steps[number].move and self.steps[number].depth == depth:
                numbers.append(number)
                depth -= 1
        return [0, *reversed(numbers)]

    @property
    def has_better_line(self) -> bool:
        """Whether a line that was taken back got further than the final one."""
        return self.best != self.kept

    @property
    def best_moves(self) -> tuple[Move, ...]:
        return tuple(step.move for step in self.line(self.best) if step.move)

    def line(self, numbers: list[int]) -> list[Step]:
        """In a single line, a move that was redone is just a move."""
        steps = (self.steps[number] for number in numbers)
        return [step._replace(command=step.move) if step.command is Action.REDO else step for step in steps]

    @property
    def has_detours(self) -> bool:
        """Whether anything was taken back. Giving up is a step, but no detour."""
        return len(self.steps) - (self.steps[-1].command is Action.RESIGN) > len(self.kept)

    def is_undone(self, number: int) -> bool:
        """Whether this step played a move that was later taken back."""
        return bool(self.steps[number].move) and self.kept[self.in_final_line(number)] != number

    def in_final_line(self, number: int) -> int:
        """The last move of the final line that had been played for good by this step."""
        return bisect_right(self.kept, number) - 1


def _dealt_and_played(moves: Iterable[Move]) -> list[Step]:
    return [Step(None, None, 0), *(Step(move, move, depth) for depth, move in enumerate(moves, 1))]


def _follow(
    opening: Iterable[Move], log: Iterable[tuple[str, datetime, int | None]]
) -> tuple[list[Step], list[int]]:
    steps = _dealt_and_played(opening)
    given = depth = len(steps) - 1
    # The step that last played each move of the line, and beyond `depth` those that redo would play.
    played = list(range(len(steps)))
    previous, elapsed_ms = None, 0
    for text, at, time_ms in log:
        command, move = _read_command(text), None
        if isinstance(command, Undo):
            depth -= command.count
        elif command is Action.RESTART:
            depth = given
        elif command is Action.REDO:
            depth += 1
            move, played[depth] = steps[played[depth]].move, len(steps)
        elif not isinstance(command, Action):
            depth += 1
            move, played[depth:] = command, [len(steps)]
        taken_ms = counted_gap_ms(previous or at, at) if time_ms is None else time_ms - elapsed_ms
        pause = min(timedelta(milliseconds=taken_ms), LONGEST_PAUSE)
        steps.append(Step(command, move, depth, pause // PAUSE_UNIT))
        previous, elapsed_ms = at, elapsed_ms + taken_ms
    return steps, played[: depth + 1]
