"""What the figures say, in sentences. Each speaks only when there are enough games behind it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from django.urls import reverse

from games.models import Mistake
from games.stats.figures import Figures
from games.stats.trends import CardsHomePoint, WinRatePoint
from games.ui.wording import STAGES, halves, out_of, percent

ENOUGH_GAMES = 8
ENOUGH_ALIKE = 3
NOTABLE_CARDS = 4
NOTABLE_HASTE = 0.1

Point = TypeVar("Point", WinRatePoint, CardsHomePoint)


@dataclass(frozen=True, slots=True)
class Insight:
    icon: str
    headline: str
    text: str
    action: str = ""
    link: str = ""


def on_progress(figures: Figures) -> list[Insight]:
    return _found(_winning_more(figures) or _getting_closer(figures))


def on_reshuffles(figures: Figures) -> list[Insight]:
    return _found(_haste(figures), _first_reshuffle(figures))


def on_reviews(figures: Figures) -> list[Insight]:
    return _found(_usual_turn(figures))


def early_days(figures: Figures) -> Insight | None:
    """A beginner's rate says little, and a large 0% should not be all that greets them."""
    if figures.selection.is_narrowed or not 0 < figures.played < ENOUGH_GAMES:
        return None
    if figures.won:
        text = "You have brought all 104 cards home. A few more games will show how often you can."
        return Insight("trophy", "A good start", text)
    best = max((game.cards_home for game in figures.latest), default=0)
    text = f"You have had {best} of the 104 cards home. Crescent takes a few games to learn."
    return Insight("moon", "Your first win is ahead of you", text)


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
    text = (
        f"You won {percent(then)} of your first {then.total:,} games, "
        f"and {percent(now)} of your last {now.total:,}."
    )
    return Insight("trophy", "You are winning more", text)


def _getting_closer(figures: Figures) -> Insight | None:
    if not (ends := _then_and_now(figures.cards_home_trend)):
        return None
    then, now = ends
    if now.median <= then.upper_quartile:
        return None
    text = f"In games not won you now get {halves(now.median)} cards home, up from {halves(then.median)}."
    return Insight("target", "You are getting closer", text)


def _usual_turn(figures: Figures) -> Insight | None:
    exact = figures.turning_points.exact
    for (stage, kind), count in exact.most_common(1):
        if count >= ENOUGH_ALIKE:
            move = Mistake(kind).label.lower()
            text = (
                f"In {count:,} of {exact.total():,} proven cases, the losing move was {move} {STAGES[stage]}."
            )
            return Insight("search", "Your games often turn the same way", text)
    return None


def _haste(figures: Figures) -> Insight | None:
    """Holding a card back can be right, so this speaks only if the player's own wins do it less."""
    won, given_up = figures.reshuffles.won.hasty, figures.reshuffles.given_up.hasty
    if given_up.total < ENOUGH_GAMES or given_up.low <= max(NOTABLE_HASTE, won.value if won.total else 0):
        return None
    text = f"In lost games, {out_of(given_up)} reshuffles came while a card could still have gone home."
    return Insight(
        "eye", "Look again before you reshuffle", text, "Read the strategy guide", reverse("strategy")
    )


def _first_reshuffle(figures: Figures) -> Insight | None:
    won, given_up = figures.reshuffles.won.spending[0], figures.reshuffles.given_up.spending[0]
    if not (won and given_up) or min(won.games, given_up.games) < ENOUGH_GAMES:
        return None
    if won.mean_cards_home - given_up.mean_cards_home < NOTABLE_CARDS:
        return None
    text = (
        f"In wins you first reshuffle with {won.mean_cards_home:.0f} cards home; "
        f"in lost games, with {given_up.mean_cards_home:.0f}."
    )
    return Insight("reshuffle", "Your wins reshuffle later", text)
