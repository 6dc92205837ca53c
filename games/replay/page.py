"""The replay as the page shows it: one view of a timeline, opened at one step."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from games.replay.chart import HomeChart
from games.replay.narration import Phrase, narrate
from games.replay.timeline import PAUSE_UNIT, Timeline
from games.rules import Move, format_moves, refusal

FINAL_LINE = "final"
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
        # A game that was restarted and left has nothing to show but its detours.
        by_default = choice == Choice() and len(timeline.kept) == timeline.opening + 1
        self.shows_everything = timeline.has_detours and (choice.view == EVERYTHING or by_default)
        self.steps = timeline.steps if self.shows_everything else timeline.final_line
        self.last = len(self.steps) - 1
        wanted = timeline.opening if choice.move is None else choice.move
        self.is_cut_short = wanted > self.last
        self.number = min(wanted, self.last)
        self.narration = narrate(timeline.start, self.steps, self.number)
        self.mark = choice.mark if choice.mark and not refusal(self.narration.position, choice.mark) else None

    @property
    def unit(self) -> str:
        return "step" if self.shows_everything else "move"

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
        in_final_line = timeline.in_final_line(number) if self.shows_everything else number
        in_everything = number if self.shows_everything else timeline.kept[number]
        return {
            "first": self.url(0),
            "previous": self.url(max(number - 1, 0)),
            "next": self.url(min(number + 1, self.last)),
            "last": self.url(self.last),
            "final_line": _url(in_final_line, everything=False),
            "everything": _url(in_everything, everything=True),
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
            "phrases": ";".join(map("|".join, narration.phrases)),
            "said": _spaced(narration.said),
            "kept": _spaced(self.timeline.kept) if self.timeline.has_detours else "",
            "view": EVERYTHING if self.shows_everything else FINAL_LINE,
        }

    def url(self, number: int) -> str:
        return _url(number, everything=self.shows_everything)

    def _row(self, number: int) -> Row:
        narration = self.narration
        is_undone = self.shows_everything and self.timeline.is_undone(number)
        return Row(
            number, narration.phrase(number), narration.cards_home[number], self.url(number), is_undone
        )


def _url(number: int, *, everything: bool) -> str:
    return f"?view={EVERYTHING}&move={number}" if everything else f"?move={number}"


def _spaced(values: Iterable[object]) -> str:
    return " ".join(map(str, values))
