"""The detail that the page folds away. A part is worked out only when it is opened."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db import models

from games.stats.figures import Figures
from games.stats.page import graphs, insights, tiles
from games.stats.page.calendar import PlayCalendar
from games.stats.page.graphs import Graph
from games.stats.page.insights import Insight
from games.stats.page.tiles import Tile
from games.stats.turning_points import has_turning_points
from games.ui.wording import counted


class Part(models.TextChoices):
    PROGRESS = "progress"
    RECORDS = "records"
    RESHUFFLES = "reshuffles"
    REVIEWS = "reviews"
    CALENDAR = "calendar"


@dataclass(frozen=True, slots=True)
class Contents:
    insights: Sequence[Insight] = ()
    graphs: Sequence[Graph] = ()
    tiles: Sequence[Tile] = ()
    note: str = ""
    calendar: PlayCalendar | None = None


def parts_to_offer(figures: Figures) -> list[Part]:
    """Those that have something to say."""
    offered = {
        Part.PROGRESS: figures.played >= graphs.FEWEST_POINTS,
        Part.RECORDS: figures.started,
        Part.RESHUFFLES: figures.played,
        Part.REVIEWS: figures.given_up and has_turning_points(figures.selection.games()),
        Part.CALENDAR: figures.started,
    }
    return [part for part in Part if offered[part]]


def contents(part: Part, figures: Figures) -> Contents:
    match part:
        case Part.PROGRESS:
            trends = (graphs.win_rate_trend(figures), graphs.cards_home_trend(figures))
            return Contents(insights.on_progress(figures), [graph for graph in trends if graph])
        case Part.RECORDS:
            levels = graphs.levels(figures)
            return Contents(graphs=[levels] if levels else [], tiles=tiles.records(figures))
        case Part.RESHUFFLES:
            said = insights.on_reshuffles(figures)
            return Contents(said, graphs.reshuffling(figures), tiles.reshuffling(figures))
        case Part.REVIEWS:
            turns = figures.turning_points
            reviewed = counted(turns.reviewed, "reviewed game")
            note = f"The losing move is proven in {turns.exact.total():,} of {reviewed}."
            return Contents(insights.on_reviews(figures), [graphs.turning_points(figures)], note=note)
        case Part.CALENDAR:
            return Contents(calendar=PlayCalendar(figures) if figures.days else None)
