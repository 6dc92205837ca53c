"""A player's own positions, as examples of their weakness."""

from dataclasses import dataclass

from django.urls import reverse

from games.coach.messages.cards import NamedMove, named
from games.models import Review, Slip
from games.replay.page import BEST_LINE, FINAL_LINE
from games.rules import Position, parse_move, read_position
from games.stats.weakness import Weakness

MOST_EXAMPLES = 3


@dataclass(frozen=True, slots=True)
class Example:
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
