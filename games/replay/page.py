"""The replay as the page shows it: one view of a timeline, opened at one step."""

import json
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.functional import cached_property

from games.replay.chart import HomeChart
from games.replay.narration import Phrase, narrate
from games.replay.timeline import PAUSE_UNIT, Timeline
from games.rules import Action, Move, format_moves, refusal

FINAL_LINE = "final"
BEST_LINE = "best"
EVERYTHING = "all"
LISTED_STEPS = 120
"""The most rows that the server writes; the page's script scrolls through the rest."""


@dataclass(frozen=True, slots=True)
class Choice:
    view: str = ""
    move: int | None = None
    mark: Move | None = None


class Row(NamedTuple):
    number: int
    phrase: Phrase
    cards_home: int
    url: str
    is_undone: bool


class Replay:
    def __init__(self, timeline: Timeline, choice: Choice) -> None:
        self.timeline = timeline
        self.view = _view_of(timeline, choice)
        self.shows_everything = self.view == EVERYTHING
        self._numbers = timeline.best if self.view == BEST_LINE else timeline.kept
        self.steps = timeline.steps if self.shows_everything else timeline.line(self._numbers)
        self.last = len(self.steps) - 1
        wanted = timeline.opening if choice.move is None else choice.move
        self.is_cut_short = wanted > self.last
        self.number = min(wanted, self.last)
        self.narration = narrate(timeline.start, self.steps, self.number)
        self.mark = choice.mark if choice.mark and not refusal(self.narration.position, choice.mark) else None

    @property
    def has_pace(self) -> bool:
        return any(step.pause for step in self.steps)

    @property
    def current(self) -> Row:
        return self._row(self.number)

    @property
    def line(self) -> str:
        return format_moves(self.narration.line)

    @property
    def rows(self) -> Iterator[Row]:
        first = max(0, min(self.number - LISTED_STEPS // 4, self.last + 1 - LISTED_STEPS))
        return map(self._row, range(first, min(first + LISTED_STEPS, self.last + 1)))

    @cached_property
    def urls(self) -> dict[str, str]:
        number, timeline = self.number, self.timeline
        step = number if self.shows_everything else self._numbers[number]
        return {
            "first": self.url(0),
            "previous": self.url(max(number - 1, 0)),
            "next": self.url(min(number + 1, self.last)),
            "last": self.url(self.last),
            "final_line": step_url(FINAL_LINE, bisect_right(timeline.kept, step) - 1),
            "best_line": step_url(BEST_LINE, bisect_right(timeline.best, step) - 1),
            "everything": step_url(EVERYTHING, step),
        }

    @cached_property
    def chart(self) -> HomeChart:
        narration = self.narration
        reshuffles = {index for index, phrase in enumerate(narration.phrases) if phrase.kind == "reshuffle"}
        marks = [number for number, index in enumerate(narration.said) if index in reshuffles]
        return HomeChart(narration.cards_home, marks, self.number, self.url)

    @property
    def script_data(self) -> dict[str, object]:
        """Everything that the page's script needs to show any step, as the values of data attributes."""
        narration = self.narration
        return {
            "start": self.timeline.start,
            "number": self.number,
            # A step that plays no move is written as the length of the line that it leaves.
            "steps": _spaced(step.move or step.depth for step in self.steps),
            "pauses": _spaced(step.pause for step in self.steps),
            "pause-unit": round(PAUSE_UNIT.total_seconds() * 1000),
            "phrases": json.dumps([phrase._asdict() for phrase in narration.phrases], ensure_ascii=False),
            "said": _spaced(narration.said),
            "kept": _spaced(self.timeline.kept) if self.timeline.has_detours else "",
            "best": _spaced(self.timeline.best) if self.timeline.has_better_line else "",
            "view": self.view,
        }

    def url(self, number: int) -> str:
        return step_url(self.view, number)

    def _row(self, number: int) -> Row:
        narration = self.narration
        is_undone = self.shows_everything and self.timeline.is_undone(number)
        return Row(
            number, narration.phrase(number), narration.cards_home[number], self.url(number), is_undone
        )


def step_url(view: str, number: int) -> str:
    return f"?move={number}" if view == FINAL_LINE else f"?view={view}&move={number}"


def _view_of(timeline: Timeline, choice: Choice) -> str:
    if choice.view == EVERYTHING and timeline.has_detours:
        return EVERYTHING
    if choice.view == BEST_LINE and timeline.has_better_line:
        return BEST_LINE
    if choice != Choice():
        return FINAL_LINE
    if timeline.has_better_line and timeline.steps[-1].command is Action.RESIGN:
        return BEST_LINE
    # A game that was restarted and left has nothing to show but its detours.
    return EVERYTHING if timeline.has_detours and len(timeline.kept) == timeline.opening + 1 else FINAL_LINE


def _spaced(values: Iterable[object]) -> str:
    return " ".join(map(str, values))
