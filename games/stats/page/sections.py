"""The statistics page, part by part."""

from dataclasses import dataclass

from games.odds.shares import Share
from games.stats.figures import Figures
from games.stats.page import graphs, tiles
from games.stats.page.calendar import PlayCalendar
from games.stats.page.insights import insights
from games.stats.page.terms import Term
from games.ui.wording import WIN_RATE, counted, out_of, percent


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


class StatsPage:
    def __init__(self, figures: Figures) -> None:
        self.terms = {term.name: term for term in Term}
        self.gauge = Gauge(figures.wins) if figures.played else None
        self.totals = tiles.totals(figures)
        self.insights = insights(figures)
        self.trends = [graphs.win_rate_trend(figures), graphs.cards_home_trend(figures)]
        self.records = tiles.records(figures)
        self.levels = graphs.levels(figures)
        self.reshuffle_tiles = tiles.reshuffling(figures)
        self.reshuffle_graphs = graphs.reshuffling(figures)
        self.turning_points = graphs.turning_points(figures)
        reviewed, exact = (
            counted(figures.turning_points.reviewed, "reviewed game"),
            figures.turning_points.exact.total(),
        )
        self.reviews_note = f"The losing move is proven in {exact:,} of {reviewed}."
        self.calendar = PlayCalendar(figures) if figures.days else None
