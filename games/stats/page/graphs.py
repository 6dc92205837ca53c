"""The charts of the statistics page. Each is None until there is something to draw."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from operator import attrgetter

from games.models import Mistake
from games.odds.shares import Share
from games.rules import ALL_CARDS, RESHUFFLES
from games.stats.figures import Figures
from games.stats.page.terms import Term
from games.stats.reshuffles import Reshuffles, Spending
from games.stats.selection import LEVEL_NAMES
from games.stats.trends import Window
from games.ui.charts import Chart, Datum, Kind, Scale, Series
from games.ui.wording import ORDINALS, STAGES, WIN_RATE, counted, full_day, short_day

FEWEST_POINTS = 3
_USED = [str(number) for number in range(RESHUFFLES + 1)]


@dataclass(frozen=True, slots=True)
class Graph:
    term: Term
    chart: Chart


def win_rate_trend(figures: Figures) -> Graph | None:
    points = figures.win_rate_trend
    if len(points) < FEWEST_POINTS:
        return None
    data = [Datum.of_share(point.wins) for point in points]
    return _trend(Term.WIN_RATE_TREND, [point.window for point in points], data, WIN_RATE, "Finished games")


def cards_home_trend(figures: Figures) -> Graph | None:
    points = figures.cards_home_trend
    if len(points) < FEWEST_POINTS:
        return None
    data = [Datum(point.median, point.lower_quartile, point.upper_quartile) for point in points]
    scale = Scale("Median cards home", top=ALL_CARDS, span_name="middle half")
    return _trend(Term.CARDS_HOME_TREND, [point.window for point in points], data, scale, "Games lost")


def levels(figures: Figures) -> Graph | None:
    shares = {
        name: figures.wins_by_level[key] for key, name in LEVEL_NAMES.items() if key in figures.wins_by_level
    }
    if len(shares) < 2:
        return None
    series = [Series("Win rate", list(map(Datum.of_share, shares.values())))]
    return Graph(Term.LEVELS, Chart(Kind.COLUMNS, Term.LEVELS.title, list(shares), series, WIN_RATE, "Level"))


def reshuffling(figures: Figures) -> list[Graph]:
    reshuffles = figures.reshuffles
    if figures.played < FEWEST_POINTS:
        return []
    used = [
        Series("Won", list(map(Datum, reshuffles.won.games_by_used))),
        Series("Lost", list(map(Datum, reshuffles.given_up.games_by_used))),
    ]
    rates = [Series("Win rate", list(map(_rate, reshuffles.wins_by_used)))]
    graphs = [
        _by_used(Term.RESHUFFLES_USED, used, Scale("Games")),
        _by_used(Term.RESHUFFLE_WIN_RATE, rates, WIN_RATE),
    ]
    if reshuffles.hasty.total:
        graphs += [
            _by_reshuffle(Term.RESHUFFLE_TIMING, reshuffles, attrgetter("mean_cards_home"), "Cards home"),
            _by_reshuffle(Term.RESHUFFLE_GAINS, reshuffles, attrgetter("mean_cards_gained"), "Cards gained"),
        ]
    return graphs


def turning_points(figures: Figures) -> Graph:
    exact = figures.turning_points.exact
    series = [
        Series(kind.label, [Datum(exact[stage, kind.value]) for stage in range(len(STAGES))])
        for kind in Mistake
    ]
    labels = [stage.capitalize() for stage in STAGES]
    title = Term.TURNING_POINTS.title
    chart = Chart(
        Kind.COLUMNS, title, labels, series, Scale("Games"), "Reshuffles used before the losing move", _USED
    )
    return Graph(Term.TURNING_POINTS, chart)


def _trend(term: Term, windows: Sequence[Window], data: list[Datum], scale: Scale, games: str) -> Graph:
    labels = [
        (f"Games {window.first:,} to {window.last:,}" if window.last > 1 else "Game 1")
        + f", {full_day(window.day)}"
        for window in windows
    ]
    days = (windows[-1].day - windows[0].day).days
    if days == 0:
        ticks = [f"{window.last:,}" for window in windows]
    else:
        ticks = [short_day(window.day) if days < 365 else f"{window.day:%b %Y}" for window in windows]
    series = [Series(scale.title, data)]
    return Graph(term, Chart(Kind.LINE, term.title, labels, series, scale, f"{games}, oldest first", ticks))


def _rate(share: Share) -> Datum | None:
    return Datum.of_share(share) if share.total else None


def _by_used(term: Term, series: list[Series], scale: Scale) -> Graph:
    labels = [counted(int(number), "reshuffle") for number in _USED]
    return Graph(term, Chart(Kind.COLUMNS, term.title, labels, series, scale, "Reshuffles used", _USED))


def _by_reshuffle(
    term: Term, reshuffles: Reshuffles, value: Callable[[Spending], float], title: str
) -> Graph:
    def datum(spending: Spending) -> Datum:
        return Datum(value(spending), note=counted(spending.games, "game"))

    series = [
        Series(name, [datum(each) if each else None for each in habits.spending])
        for name, habits in (("Won", reshuffles.won), ("Lost", reshuffles.given_up))
    ]
    labels = [f"{ordinal} reshuffle" for ordinal in ORDINALS]
    return Graph(
        term,
        Chart(
            Kind.COLUMNS,
            term.title,
            labels,
            series,
            Scale(title, decimals=1, most=ALL_CARDS),
            "Reshuffle",
            ORDINALS,
        ),
    )
