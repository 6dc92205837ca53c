"""Every figure of the statistics page and of its JSON. Each is read when it is first asked for."""

from dataclasses import dataclass
from datetime import date

from django.utils import timezone
from django.utils.functional import cached_property

from games.models import Game, Status
from games.odds.shares import Share
from games.rules import ALL_CARDS
from games.stats import outcomes, trends
from games.stats.days import Day, Days
from games.stats.mistakes import TurningPoints, Weakness, find_weakness, turning_points
from games.stats.outcomes import Group, Measure, Reshuffles, Streaks, group_games, habits, total
from games.stats.selection import Selection
from games.stats.trends import RecentForm, latest_games, recent_form


@dataclass(frozen=True)
class Figures:
    selection: Selection

    @cached_property
    def latest(self) -> list[Game]:
        return latest_games(self.selection)

    @cached_property
    def recent(self) -> RecentForm:
        return recent_form(self.latest)

    @cached_property
    def weakness(self) -> Weakness | None:
        return find_weakness(self.latest)

    @property
    def won(self) -> int:
        return total(self._won)

    @property
    def given_up(self) -> int:
        return total(self._given_up)

    @property
    def played(self) -> int:
        return self.won + self.given_up

    @property
    def started(self) -> int:
        return total(self._groups)

    @property
    def in_progress(self) -> int:
        return self.started - self.played

    @property
    def wins(self) -> Share:
        return Share(self.won, self.played)

    @property
    def wins_of_started(self) -> Share:
        return Share(self.won, self.started)

    @property
    def wins_without_repeats(self) -> Share:
        return Share(total(_first_tries(self._won)), total(_first_tries(self._won + self._given_up)))

    @cached_property
    def wins_by_level(self) -> dict[str, Share]:
        return outcomes.win_shares_by_level(self._won + self._given_up)

    @property
    def clean_wins(self) -> int:
        return total(_first_tries(self._won), "unhelped")

    @property
    def elapsed_ms(self) -> int:
        return total(self._groups, "elapsed_ms")

    @cached_property
    def reshuffles(self) -> Reshuffles:
        return Reshuffles(habits(self._won), habits(self._given_up), total(self._groups, "reshuffles_undone"))

    @cached_property
    def streaks(self) -> Streaks:
        return outcomes.streaks(self._is_won)

    @property
    def time(self) -> Measure | None:
        return self._measures.get("elapsed_ms")

    @property
    def moves(self) -> Measure | None:
        return self._measures.get("moves")

    @property
    def cards_home(self) -> Measure | None:
        """In games given up."""
        return self._measures.get("cards_home")

    @cached_property
    def win_rate_trend(self) -> list[trends.WinRatePoint]:
        return trends.win_rate_trend(self._is_won, self._days.of_endings(Status.WON, Status.GIVEN_UP))

    @cached_property
    def cards_home_trend(self) -> list[trends.CardsHomePoint]:
        losses = [home for home in self._homes if home < ALL_CARDS]
        return trends.cards_home_trend(losses, self._days.of_endings(Status.GIVEN_UP))

    @property
    def days(self) -> dict[date, Day]:
        return self._days.played

    @cached_property
    def turning_points(self) -> TurningPoints:
        return turning_points(self.selection.games())

    @cached_property
    def _groups(self) -> list[Group]:
        return group_games(self.selection.games())

    @property
    def _won(self) -> list[Group]:
        return [group for group in self._groups if group.status == Status.WON]

    @property
    def _given_up(self) -> list[Group]:
        return [group for group in self._groups if group.status == Status.GIVEN_UP]

    @cached_property
    def _days(self) -> Days:
        return Days(
            self.selection,
            first=min((group.first_started for group in self._groups), default=timezone.now()),
            last=max((group.last_played for group in self._groups), default=timezone.now()),
        )

    @cached_property
    def _homes(self) -> list[int]:
        """Streaks and trends depend on the order of the games, so they read one number of each."""
        return list(self.selection.finished().values_list("cards_home", flat=True))

    @cached_property
    def _is_won(self) -> list[bool]:
        return [home == ALL_CARDS for home in self._homes]

    @cached_property
    def _measures(self) -> dict[str, Measure]:
        return outcomes.measures(self.selection.finished(), self.selection.zone)


def _first_tries(groups: list[Group]) -> list[Group]:
    return [group for group in groups if not group.is_repeat]
