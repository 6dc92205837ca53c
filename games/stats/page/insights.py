"""What the figures say, in sentences. Each speaks only when there are enough games behind it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from django.utils.translation import gettext as _

from games.models import Mistake
from games.rules import ALL_CARDS
from games.stats.figures import Figures
from games.stats.trends import CardsHomePoint, WinRatePoint
from games.ui.wording import halves, number, percent

ENOUGH_GAMES = 8
ENOUGH_ALIKE = 3
NOTABLE_CARDS = 4
NOTABLE_HASTE = 0.1

Point = TypeVar("Point", WinRatePoint, CardsHomePoint)


@dataclass(frozen=True, slots=True)
class Insight:
    icon: str
    headline: str
    text: str = ""


def on_progress(figures: Figures) -> list[Insight]:
    return _found(_winning_more(figures) or _getting_closer(figures))


def on_reshuffles(figures: Figures) -> list[Insight]:
    return _found(_haste(figures), _first_reshuffle(figures))


def on_reviews(figures: Figures) -> list[Insight]:
    return _found(_usual_turn(figures))


def encouragement(figures: Figures) -> str:
    """A large 0% should not be all that greets a beginner."""
    if figures.selection.is_narrowed or figures.won or not 0 < figures.played < ENOUGH_GAMES:
        return ""
    best = max((game.cards_home for game in figures.latest), default=0)
    text = _("Your first win is ahead of you. Your best so far is %(home)s of %(all)s cards home.")
    return text % {"home": best, "all": ALL_CARDS}


def _found(*insights: Insight | None) -> list[Insight]:
    return [insight for insight in insights if insight]


def _then_and_now(points: Sequence[Point]) -> tuple[Point, Point] | None:
    """The first games and the latest, if no game is among both."""
    first_games = [point for point in points if point.window.first == 1]
    if first_games and first_games[-1].window.last < points[-1].window.first:
        return first_games[-1], points[-1]
    return None


def _winning_more(figures: Figures) -> Insight | None:
    if not (ends := _then_and_now(figures.win_rate_trend)):
        return None
    then, now = (point.wins for point in ends)
    if now.low <= then.high:
        return None
    text = _("You won %(then)s of your first games, and %(now)s of your latest.")
    return Insight("trophy", _("You are winning more"), text % {"then": percent(then), "now": percent(now)})


def _getting_closer(figures: Figures) -> Insight | None:
    if not (ends := _then_and_now(figures.cards_home_trend)):
        return None
    then, now = ends
    if now.median <= then.upper_quartile:
        return None
    text = _("Your cards home in a lost game have risen from %(then)s to %(now)s.")
    medians = {"then": halves(then.median), "now": halves(now.median)}
    return Insight("target", _("You are getting closer"), text % medians)


def _usual_turn(figures: Figures) -> Insight | None:
    kinds = Counter(kind for _stage, kind in figures.turning_points.exact.elements())
    for kind, count in kinds.most_common(1):
        if count >= ENOUGH_ALIKE:
            headlines = {
                Mistake.RESHUFFLE: _("Your losing move is most often a reshuffle"),
                Mistake.FOUNDATION: _("Your losing move is most often a card sent home"),
                Mistake.BUILD: _("Your losing move is most often a move between piles"),
            }
            return Insight("search", headlines[Mistake(kind)])
    return None


def _haste(figures: Figures) -> Insight | None:
    """Holding a card back can be right, so this speaks only if the player's own wins do it less."""
    won, lost = figures.reshuffles.won.hasty, figures.reshuffles.given_up.hasty
    if lost.total < ENOUGH_GAMES or lost.low <= max(NOTABLE_HASTE, won.value if won.total else 0):
        return None
    text = _("In lost games, %(share)s of your reshuffles came while a card could still go home.")
    return Insight("eye", _("Look again before you reshuffle"), text % {"share": percent(lost)})


def _first_reshuffle(figures: Figures) -> Insight | None:
    won, lost = figures.reshuffles.won.spending[0], figures.reshuffles.given_up.spending[0]
    if not (won and lost) or min(won.games, lost.games) < ENOUGH_GAMES:
        return None
    if won.mean_cards_home - lost.mean_cards_home < NOTABLE_CARDS:
        return None
    text = _("Cards home at your first reshuffle: %(won)s in wins, and %(lost)s in losses.")
    means = {"won": number(won.mean_cards_home), "lost": number(lost.mean_cards_home)}
    return Insight("reshuffle", _("Your wins reshuffle later"), text % means)
