"""What reviews say of a player's games: their costliest kind of mistake, and where games turn."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Count
from django.urls import reverse

from games.coach.analysis.slip_kinds import SlipKind
from games.coach.analysis.slips import cost_of
from games.coach.messages.cards import NamedMove, named
from games.coach.messages.mistakes import KindWords, kind_words
from games.models import Game, GameQuerySet, Mistake, Review, Slip, Status
from games.replay.page import BEST_LINE, FINAL_LINE
from games.rules import Position, parse_move, read_position


@dataclass(frozen=True, slots=True)
class Weakness:
    kind: SlipKind
    slips: list[Slip]
    """Costliest first."""

    @property
    def words(self) -> KindWords:
        return kind_words(self.kind)

    @property
    def mean_cost(self) -> float:
        """The mean fall in the estimated chances."""
        return sum(slip.before - slip.after for slip in self.slips) / len(self.slips)


def find_weakness(latest: Sequence[Game]) -> Weakness | None:
    """The kind whose costs add up to most. Mistakes are ranked as in a review."""
    games = {game.pk: game for game in latest}
    by_kind: dict[str, list[Slip]] = defaultdict(list)
    for slip in sorted(Slip.objects.filter(game__in=games), key=_cost, reverse=True):
        slip.game = games[slip.game_id]
        by_kind[slip.kind].append(slip)
    if not by_kind:
        return None
    slips = max(by_kind.values(), key=_total_cost)
    return Weakness(SlipKind(slips[0].kind), slips)


def _cost(slip: Slip) -> float:
    return cost_of(slip.before, slip.after, is_fatal=slip.is_fatal)


def _total_cost(slips: Sequence[Slip]) -> float:
    return sum(map(_cost, slips))


MOST_EXAMPLES = 3


@dataclass(frozen=True, slots=True)
class Example:
    """One of the player's own positions that shows their weakness."""

    slip: Slip
    view: str
    """The replay's view of the reviewed line."""

    @property
    def position(self) -> Position:
        return read_position(self.slip.position)

    @property
    def played(self) -> NamedMove:
        return named(self.position, parse_move(self.slip.played))

    @property
    def link(self) -> str:
        place = {"view": self.view, "move": self.slip.move - 1, "mark": self.slip.played}
        return reverse("replay", args=[self.slip.game_id], query=place)


def examples(weakness: Weakness) -> list[Example]:
    slips = weakness.slips[:MOST_EXAMPLES]
    reviews = Review.objects.filter(game__in=[slip.game_id for slip in slips])
    with_own_line = set(reviews.exclude(line="").values_list("game", flat=True))
    return [Example(slip, BEST_LINE if slip.game_id in with_own_line else FINAL_LINE) for slip in slips]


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
