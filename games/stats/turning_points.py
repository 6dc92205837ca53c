"""Where reviewed games turn."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from games.stats.selection import Row


@dataclass(frozen=True, slots=True)
class TurningPoints:
    reviewed: int
    exact: Counter[tuple[int, str]]
    """Games whose losing move is proven, by the reshuffles used before it and by its kind."""


def turning_points(given_up: Sequence[Row]) -> TurningPoints:
    reviewed = [row for row in given_up if row.mistake is not None]
    return TurningPoints(
        len(reviewed), Counter(sorted((row.stage, row.mistake) for row in reviewed if row.mistake))
    )
