"""The chart of cards home along a replay. Its size has a limit, however long the game."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, pairwise
from typing import NamedTuple

from games.rules import ALL_CARDS

COLUMNS = 300
"""About a pixel each. A longer game is thinned to the highest and lowest point of each."""
LINKS = 50
MARKS = 24
MOST_TICKS = 5


class Point(NamedTuple):
    """In percent of the plot, from its top left."""

    x: float
    y: float


class Tick(NamedTuple):
    at: float
    value: int


class Link(NamedTuple):
    start: float
    width: float
    url: str


@dataclass(frozen=True)
class HomeChart:
    cards_home: Sequence[int]
    reshuffles: Sequence[int]
    current: int
    url_of: Callable[[int], str]

    @property
    def last(self) -> int:
        return len(self.cards_home) - 1

    @property
    def path(self) -> str:
        return path_of(self.cards_home, ALL_CARDS)

    @property
    def cursor(self) -> Point:
        return self._point(self.current)

    @property
    def marks(self) -> list[tuple[Point, int]]:
        """Each reshuffle and its step. Where undoing has crowded in more than fit, one stands for a few."""
        numbers = self.reshuffles
        if len(numbers) > MARKS:
            numbers = list({number * MARKS // (self.last + 1): number for number in numbers}.values())
        return [(self._point(number), number) for number in numbers]

    @property
    def value_ticks(self) -> list[Tick]:
        return [Tick(point_of([value], ALL_CARDS, 0).y, value) for value in (0, ALL_CARDS // 2, ALL_CARDS)]

    @property
    def step_ticks(self) -> list[Tick]:
        spacings = (digit * 10**power for power in count() for digit in (1, 2, 5))
        spacing = next(spacing for spacing in spacings if self.last // spacing < MOST_TICKS)
        return [Tick(self._point(number).x, number) for number in range(0, self.last + 1, spacing)]

    @property
    def links(self) -> list[Link]:
        """Strips to click when the page has no script."""
        strips = min(LINKS, self.last + 1)
        width = 100 / strips
        numbers = (round(strip * self.last / max(strips - 1, 1)) for strip in range(strips))
        return [
            Link(round(strip * width, 2), round(width, 2), self.url_of(number))
            for strip, number in enumerate(numbers)
        ]

    def _point(self, number: int) -> Point:
        return point_of(self.cards_home, ALL_CARDS, number)


def point_of(values: Sequence[float], top: float, number: int) -> Point:
    return Point(round(100 * number / max(len(values) - 1, 1), 2), round(100 - 100 * values[number] / top, 2))


def path_of(values: Sequence[float], top: float) -> str:
    """An SVG path through a value for each step, on a scale from 0 to `top`."""
    points = (point_of(values, top, number) for number in _drawn_steps(values))
    return "M" + " ".join(f"{x:g},{y:g}" for x, y in points)


def _drawn_steps(values: Sequence[float]) -> Iterator[int]:
    yield 0
    last = len(values) - 1
    edges = sorted({1 + column * last // COLUMNS for column in range(COLUMNS + 1)})
    for start, end in pairwise(edges):
        column = range(start, end)
        yield from sorted({min(column, key=values.__getitem__), max(column, key=values.__getitem__)})
    yield last
