"""The kind of slip that costs a player most, from the reviews of their latest games."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from games.coach.analysis.slip_kinds import SlipKind
from games.coach.messages.mistakes import KindWords, kind_words
from games.models import Game, Slip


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
        return _total_cost(self.slips) / len(self.slips)


def find_weakness(latest: Sequence[Game]) -> Weakness | None:
    """A slip costs the fall in the model player's chances. The kind whose slips add up to most is named."""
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
    return slip.before - slip.after


def _total_cost(slips: Sequence[Slip]) -> float:
    return sum(map(_cost, slips))
