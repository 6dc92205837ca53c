"""The charts of the statistics page. Each is None until there is something to draw."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from games.models import Mistake
from games.rules import ALL_CARDS, RESHUFFLES
from games.stats.figures import Figures
from games.stats.page.terms import Term
from games.stats.selection import LEVEL_NAMES
from games.stats.trends import Window
from games.ui.charts import Chart, Datum, Kind, Scale, Series, percent_scale
from games.ui.wording import full_day, number, out_of, short_day

FEWEST_POINTS = 3
_USED = range(RESHUFFLES + 1)


@dataclass(frozen=True, slots=True)
class Graph:
    term: Term
    chart: Chart


def reshuffles_used(figures: Figures) -> Graph | None:
    if not figures.played:
        return None
    series = [
        Series(pgettext("games", "Won"), list(map(Datum, figures.reshuffles.won.games_by_used))),
        Series(pgettext("games", "Lost"), list(map(Datum, figures.reshuffles.given_up.games_by_used))),
    ]
    return _by_reshuffles(Term.RESHUFFLES_USED, series, Term.RESHUFFLES_USED.title)


def win_rate_trend(figures: Figures) -> Graph | None:
    points = figures.win_rate_trend
    if len(points) < FEWEST_POINTS:
        return None
    data = [Datum(point.wins.value, note=out_of(point.wins)) for point in points]
    return _trend(Term.WIN_RATE_TREND, [point.window for point in points], data, _win_rate_scale())


def cards_home_trend(figures: Figures) -> Graph | None:
    points = figures.cards_home_trend
    if len(points) < FEWEST_POINTS:
        return None
    data = [Datum(point.median, point.lower_quartile, point.upper_quartile) for point in points]
    scale = Scale(Term.MEDIAN_HOME.title, top=ALL_CARDS, spans_middle_half=True)
    return _trend(Term.CARDS_HOME_TREND, [point.window for point in points], data, scale)


def levels(figures: Figures) -> Graph | None:
    """A comparison, so each rate has its likely range. Rows have room for the names in any language."""
    played = figures.wins_by_level
    shares = {str(name): played[key] for key, name in LEVEL_NAMES.items() if key in played}
    if len(shares) < 2:
        return None
    series = [Series(Term.WIN_RATE.title, list(map(Datum.of_share, shares.values())))]
    chart = Chart(Kind.ROWS, Term.LEVELS.title, list(shares), series, _win_rate_scale(), _("Level"))
    return Graph(Term.LEVELS, chart)


def turning_points(figures: Figures) -> Graph:
    exact = figures.turning_points.exact
    names = {
        Mistake.RESHUFFLE: _("A reshuffle"),
        Mistake.FOUNDATION: _("A card sent home"),
        Mistake.BUILD: _("A move between piles"),
    }
    series = [
        Series(name, [Datum(exact[used, kind.value]) for used in _USED]) for kind, name in names.items()
    ]
    return _by_reshuffles(Term.TURNING_POINTS, series, _("Reshuffles used before the losing move"))


def _win_rate_scale() -> Scale:
    return percent_scale(Term.WIN_RATE.title, top=1)


def _by_reshuffles(term: Term, series: list[Series], axis_title: str) -> Graph:
    labels = [
        ngettext("%(count)s reshuffle", "%(count)s reshuffles", used) % {"count": used} for used in _USED
    ]
    ticks = list(map(str, _USED))
    return Graph(term, Chart(Kind.COLUMNS, term.title, labels, series, Scale(_("Games")), axis_title, ticks))


def _trend(term: Term, windows: Sequence[Window], data: list[Datum], scale: Scale) -> Graph:
    days = (windows[-1].day - windows[0].day).days
    if days == 0:
        ticks = [number(window.last) for window in windows]
    else:
        ticks = [
            short_day(window.day) if days < 365 else date_format(window.day, "M Y") for window in windows
        ]
    labels, series = list(map(_window_label, windows)), [Series(scale.title, data)]
    return Graph(term, Chart(Kind.LINE, term.title, labels, series, scale, _("Games, oldest first"), ticks))


def _window_label(window: Window) -> str:
    label = _("Games %(first)s to %(last)s, %(day)s") if window.last > 1 else _("First game, %(day)s")
    return label % {"first": number(window.first), "last": number(window.last), "day": full_day(window.day)}
