"""Where reviewed games turn."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import Count

from games.models import GameQuerySet, Mistake, Status


@dataclass(frozen=True, slots=True)
class TurningPoints:
    reviewed: int
    exact: Counter[tuple[int, str]]
    """Games whose losing move is proven, by the reshuffles used before it and by its kind."""


def has_turning_points(games: GameQuerySet) -> bool:
    return _reviewed(games).filter(review__mistake__in=Mistake.values).exists()


def turning_points(games: GameQuerySet) -> TurningPoints:
    kind = ("review__stage", "review__mistake")
    counts = list(_reviewed(games).values_list(*kind).annotate(Count("pk")).order_by(*kind))
    return TurningPoints(
        sum(count for _, _, count in counts),
        Counter({(stage, mistake): count for stage, mistake, count in counts if mistake}),
    )


def _reviewed(games: GameQuerySet) -> GameQuerySet:
    return games.filter(status=Status.GIVEN_UP, review__finished_at__isnull=False)
