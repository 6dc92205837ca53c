"""The figures that are one number each."""

from collections.abc import Callable
from dataclasses import dataclass

from django.urls import reverse

from games.rules import ALL_CARDS
from games.stats.figures import Figures
from games.stats.outcomes import Measure
from games.stats.page.terms import Term
from games.ui.durations import clock, hours_and_minutes
from games.ui.wording import counted, halves, out_of, percent, short_day


@dataclass(frozen=True, slots=True)
class Tile:
    term: Term
    value: str
    detail: str = ""
    link: str = ""
    """Where the detail leads."""


def totals(figures: Figures) -> list[Tile]:
    resume = ("Resume", reverse("history", query={"outcome": "playing"})) if figures.in_progress else ()
    return [
        Tile(Term.PLAYED, f"{figures.played:,}"),
        Tile(Term.WON, f"{figures.won:,}"),
        Tile(Term.GIVEN_UP, f"{figures.given_up:,}"),
        Tile(Term.IN_PROGRESS, f"{figures.in_progress:,}", *resume),
    ]


def records(figures: Figures) -> list[Tile]:
    first_tries, started = figures.wins_without_repeats, figures.wins_of_started
    return [
        *_best_and_median(figures.time, Term.BEST_TIME, Term.MEDIAN_TIME, clock),
        *_best_and_median(figures.moves, Term.FEWEST_MOVES, Term.MEDIAN_MOVES, halves),
        *_best_and_median(figures.cards_home, Term.NEAREST_MISS, Term.MEDIAN_HOME, _cards),
        Tile(Term.CURRENT_STREAK, counted(figures.streaks.current, "win")),
        Tile(Term.BEST_STREAK, counted(figures.streaks.best, "win")),
        Tile(Term.OF_STARTED, percent(started), f"{out_of(started)} won"),
        Tile(
            Term.WITHOUT_REPEATS,
            percent(first_tries),
            f"{out_of(first_tries)} won" if first_tries.total else "",
        ),
        Tile(Term.CLEAN_WINS, f"{figures.clean_wins:,}"),
        Tile(Term.TOTAL_TIME, hours_and_minutes(figures.elapsed_ms)),
    ]


def reshuffling(figures: Figures) -> list[Tile]:
    reshuffles = figures.reshuffles
    won, given_up, detail = reshuffles.won.hasty, reshuffles.given_up.hasty, ""
    if won.total and given_up.total:
        detail = f"{percent(won)} in wins, {percent(given_up)} in losses"
    elif reshuffles.hasty.total:
        detail = out_of(reshuffles.hasty)
    return [Tile(Term.HASTY, percent(reshuffles.hasty), detail), Tile(Term.UNDONE, f"{reshuffles.undone:,}")]


def _cards(home: float) -> str:
    return f"{halves(home)} of {ALL_CARDS}"


def _best_and_median(
    measure: Measure | None, best: Term, median: Term, text: Callable[[float], str]
) -> list[Tile]:
    if measure is None:
        return []
    day = short_day(measure.best_day)
    return [
        Tile(best, text(measure.best), f"Replay, {day}", reverse("replay", args=[measure.best_game])),
        Tile(median, text(measure.median)),
    ]
