"""Exploring shows the way to a win, so it costs what being shown a win does."""

from dataclasses import dataclass
from uuid import UUID

from games.models import Game, SeenWin, Status
from games.rules import Record


@dataclass(frozen=True, slots=True)
class Price:
    unfinished: Game | None
    """The game that would gain a hint. Without one, a first game of the deal would become a repeat."""

    @property
    def key(self) -> str:
        """Sent back with the player's agreement, which holds only for the price that they were shown."""
        return self.unfinished.id.hex if self.unfinished else "repeat"


def price_of_exploring(player_id: UUID, record: Record) -> Price | None:
    """None if it is paid, or if the player's games of the deal are all over."""
    same_deal = {"player_id": player_id, "rules": record.rules, "deal": record.deal}
    if not record.deal or SeenWin.objects.filter(**same_deal).exists():
        return None
    games = Game.objects.filter(**same_deal)
    unfinished = games.counted().filter(status=Status.PLAYING).order_by("last_played_at").last()
    return Price(unfinished) if unfinished or not games.tried().exists() else None
