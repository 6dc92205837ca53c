"""What the statistics page opens with: form, advice and totals."""

from dataclasses import dataclass

from accounts.preferences import Preferences
from games.odds.shares import Share
from games.stats.figures import Figures
from games.stats.next_level import next_level
from games.stats.page import tiles
from games.stats.page.examples import examples
from games.stats.page.insights import early_days
from games.ui.wording import WIN_RATE, out_of, percent


@dataclass(frozen=True, slots=True)
class Gauge:
    """The win rate on a line from 0 to 100, with its likely range."""

    wins: Share

    @property
    def value(self) -> str:
        return percent(self.wins)

    @property
    def detail(self) -> str:
        low, high = WIN_RATE.text(self.wins.low), WIN_RATE.text(self.wins.high)
        return f"{out_of(self.wins)} won. Likely range: {low} to {high}."

    @property
    def marks(self) -> dict[str, str]:
        return {
            "low": f"{self.wins.low:.1%}",
            "at": f"{self.wins.value:.1%}",
            "high": f"{self.wins.high:.1%}",
        }


class Summary:
    def __init__(self, figures: Figures, preferences: Preferences) -> None:
        self.early_days = early_days(figures)
        # A filter may hide the very games that would speak against a change of level.
        self.next_level = None if figures.selection.is_narrowed else next_level(figures.latest, preferences)
        self.examples = examples(figures.weakness) if figures.weakness else []
        self.gauge = Gauge(figures.wins) if figures.played else None
        self.totals = tiles.totals(figures)
