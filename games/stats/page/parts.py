"""The statistics page: its summary, and the parts that are worked out only when they are asked for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from accounts.preferences import Preferences
from games.odds.shares import Share
from games.play.dealing import level_offer
from games.rules import ALL_CARDS
from games.stats.figures import Figures
from games.stats.mistakes import examples, has_turning_points
from games.stats.outcomes import Measure
from games.stats.page import graphs, insights
from games.stats.page.calendar import PlayCalendar
from games.stats.page.graphs import Graph
from games.stats.page.insights import Insight
from games.stats.page.terms import Term
from games.ui.wording import NOTHING, clock, halves, hours_and_minutes, number, out_of, percent, short_day


class Part(models.TextChoices):
    PROGRESS = "progress", gettext_lazy("Progress")
    RECORDS = "records", pgettext_lazy("personal bests", "Records")
    RESHUFFLES = "reshuffles", gettext_lazy("Reshuffles")
    REVIEWS = "reviews", gettext_lazy("Reviews")
    CALENDAR = "calendar", gettext_lazy("Calendar")


_FOLDED = (Part.RECORDS, Part.REVIEWS, Part.CALENDAR)


@dataclass(frozen=True, slots=True)
class Tile:
    """A figure that is one number."""

    term: Term
    value: str
    detail: str = ""
    link: str = ""
    """Where the detail leads."""


@dataclass(frozen=True, slots=True)
class Contents:
    insights: Sequence[Insight] = ()
    graphs: Sequence[Graph] = ()
    tiles: Sequence[Tile] = ()
    calendar: PlayCalendar | None = None


class Summary:
    """The player's figures first, then their progress, then advice."""

    def __init__(self, figures: Figures, offered: list[Part], preferences: Preferences) -> None:
        selection = figures.selection
        self.tiles = _headline_tiles(figures)
        self.encouragement = insights.encouragement(figures)
        self.reshuffles = graphs.reshuffles_used(figures)
        self.has_progress = Part.PROGRESS in offered
        self.advice = insights.on_reshuffles(figures)
        self.examples = examples(figures.weakness) if figures.weakness else []
        # A filter may hide the games that the offer rests on.
        self.level_offer = None if selection.is_narrowed else level_offer(selection.player_id, preferences)
        self.folds = [part for part in offered if part in _FOLDED]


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
            trends = _drawn(graphs.win_rate_trend(figures), graphs.cards_home_trend(figures))
            return Contents(insights.on_progress(figures), trends)
        case Part.RECORDS:
            return Contents(graphs=_drawn(graphs.levels(figures)), tiles=_record_tiles(figures))
        case Part.RESHUFFLES:
            return Contents(insights.on_reshuffles(figures), _drawn(graphs.reshuffles_used(figures)))
        case Part.REVIEWS:
            return Contents(insights.on_reviews(figures), [graphs.turning_points(figures)])
        case Part.CALENDAR:
            return Contents(calendar=PlayCalendar(figures) if figures.days else None)


def _drawn(*candidates: Graph | None) -> list[Graph]:
    return [graph for graph in candidates if graph]


def _headline_tiles(figures: Figures) -> list[Tile]:
    return [
        _rate(Term.WIN_RATE, figures.wins),
        Tile(Term.CURRENT_STREAK, number(figures.streaks.current)),
        Tile(Term.BEST_STREAK, number(figures.streaks.best)),
        _best(Term.BEST_TIME, figures.time, clock),
    ]


def _record_tiles(figures: Figures) -> list[Tile]:
    """Without those that have no value yet."""
    tiles = [
        _median(Term.MEDIAN_TIME, figures.time, clock),
        _best(Term.FEWEST_MOVES, figures.moves, halves),
        _median(Term.MEDIAN_MOVES, figures.moves, halves),
        Tile(Term.CLEAN_WINS, number(figures.clean_wins)),
        _best(Term.NEAREST_MISS, figures.cards_home, _of_all_cards),
        _median(Term.MEDIAN_HOME, figures.cards_home, _of_all_cards),
        _rate(Term.OF_STARTED, figures.wins_of_started),
        _rate(Term.WITHOUT_REPEATS, figures.wins_without_repeats),
        Tile(Term.HASTY, percent(figures.reshuffles.hasty), out_of(figures.reshuffles.hasty)),
        Tile(Term.UNDONE, number(figures.reshuffles.undone)),
        Tile(Term.TOTAL_TIME, hours_and_minutes(figures.elapsed_ms)),
    ]
    if figures.in_progress:
        unfinished = reverse("history", query={"outcome": "playing"})
        tiles.append(Tile(Term.IN_PROGRESS, number(figures.in_progress), _("Resume"), unfinished))
    return [tile for tile in tiles if tile.value != NOTHING]


def _rate(term: Term, wins: Share) -> Tile:
    counts = {"won": number(wins.count), "played": number(wins.total)}
    return Tile(term, percent(wins), _("%(won)s of %(played)s won") % counts if wins.total else "")


def _best(term: Term, measure: Measure | None, text: Callable[[float], str]) -> Tile:
    if measure is None:
        return Tile(term, NOTHING)
    review = _("Review, %(day)s") % {"day": short_day(measure.best_day)}
    return Tile(term, text(measure.best), review, reverse("replay", args=[measure.best_game]))


def _median(term: Term, measure: Measure | None, text: Callable[[float], str]) -> Tile:
    return Tile(term, text(measure.median) if measure else NOTHING)


def _of_all_cards(home: float) -> str:
    return _("%(part)s of %(whole)s") % {"part": halves(home), "whole": ALL_CARDS}
