"""Every figure of the statistics page and of its JSON."""

from dataclasses import dataclass
from datetime import date

from django.utils import timezone

from games.models import Status
from games.odds.shares import Share
from games.rules import ALL_CARDS
from games.stats import outcomes, trends
from games.stats.days import Day, Days
from games.stats.groups import group_games, total
from games.stats.outcomes import Measure, Streaks
from games.stats.reshuffles import Reshuffles, habits
from games.stats.selection import Selection
from games.stats.turning_points import TurningPoints, turning_points


@dataclass(frozen=True, slots=True)
class Figures:
    selection: Selection
    won: int
    given_up: int
    in_progress: int
    wins_without_repeats: Share
    clean_wins: int
    streaks: Streaks
    elapsed_ms: int
    time: Measure | None
    moves: Measure | None
    cards_home: Measure | None
    """In games given up."""
    wins_by_level: dict[str, Share]
    win_rate_trend: list[trends.WinRatePoint]
    cards_home_trend: list[trends.CardsHomePoint]
    days: dict[date, Day]
    reshuffles: Reshuffles
    turning_points: TurningPoints

    @property
    def played(self) -> int:
        return self.won + self.given_up

    @property
    def started(self) -> int:
        return self.played + self.in_progress

    @property
    def wins(self) -> Share:
        return Share(self.won, self.played)

    @property
    def wins_of_started(self) -> Share:
        return Share(self.won, self.started)


def gather_figures(selection: Selection) -> Figures:
    groups = group_games(selection.games())
    won = [group for group in groups if group.status == Status.WON]
    given_up = [group for group in groups if group.status == Status.GIVEN_UP]
    first_wins = [group for group in won if not group.is_repeat]
    first_losses = [group for group in given_up if not group.is_repeat]
    days = Days(
        selection,
        first=min((group.first_started for group in groups), default=timezone.now()),
        last=max((group.last_played for group in groups), default=timezone.now()),
    )
    # Streaks and trends depend on the order of the games, so they read one number of each.
    homes = list(selection.finished().values_list("cards_home", flat=True))
    is_won = [home == ALL_CARDS for home in homes]
    measures = outcomes.measures(selection.finished(), selection.zone)
    return Figures(
        selection=selection,
        won=total(won),
        given_up=total(given_up),
        in_progress=total(groups) - total(won + given_up),
        wins_without_repeats=Share(total(first_wins), total(first_wins + first_losses)),
        clean_wins=total(first_wins, "unhelped"),
        streaks=outcomes.streaks(is_won),
        elapsed_ms=total(groups, "elapsed_ms"),
        time=measures.get("elapsed_ms"),
        moves=measures.get("moves"),
        cards_home=measures.get("cards_home"),
        wins_by_level=outcomes.win_shares_by_level(won + given_up),
        win_rate_trend=trends.win_rate_trend(is_won, days.of_endings(Status.WON, Status.GIVEN_UP)),
        cards_home_trend=trends.cards_home_trend(
            [home for home in homes if home < ALL_CARDS], days.of_endings(Status.GIVEN_UP)
        ),
        days=days.played,
        reshuffles=Reshuffles(habits(won), habits(given_up), total(groups, "reshuffles_undone")),
        turning_points=turning_points(selection.games()),
    )
