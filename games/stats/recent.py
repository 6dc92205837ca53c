"""The latest games, from which the page tells a player's form and gives its advice."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Q

from games.models import Game, Status
from games.odds.shares import Share
from games.stats.selection import Selection

LATEST_GAMES = 50
GAMES_IN_FORM = 20

_COLUMNS = ("status", "rules", "deal", "level", "is_repeat", "hints", "cards_home", "ended_at")


@dataclass(frozen=True, slots=True)
class RecentForm:
    games: Sequence[Game]
    """Oldest first."""
    wins: Share
    wins_before: Share
    """Of as many games before these."""


def latest_games(selection: Selection) -> list[Game]:
    """Finished games, latest first."""
    finished = selection.finished().reverse()
    # An index holds each outcome's games in order, so taking them apart avoids sorting the whole history.
    won, lost = (finished.filter(status=status)[:LATEST_GAMES] for status in (Status.WON, Status.GIVEN_UP))
    games = Game.objects.filter(Q(pk__in=won) | Q(pk__in=lost)).only(*_COLUMNS)
    return list(games.order_by("-ended_at", "-started_at")[:LATEST_GAMES])


def recent_form(latest: Sequence[Game]) -> RecentForm:
    games, before = latest[:GAMES_IN_FORM], latest[GAMES_IN_FORM : 2 * GAMES_IN_FORM]
    return RecentForm(games[::-1], wins_among(games), wins_among(before))


def wins_among(games: Sequence[Game]) -> Share:
    return Share(sum(game.status == Status.WON for game in games), len(games))
