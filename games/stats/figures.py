"""Every figure of the statistics page and of its JSON."""

from dataclasses import dataclass
from datetime import date

from games.odds.shares import Share
from games.stats import outcomes, trends
from games.stats.days import Day, days_played
from games.stats.outcomes import GIVEN_UP, PLAYING, WON, Measure, Streaks
from games.stats.reshuffles import Reshuffles, habits
from games.stats.selection import CLEAN, REPEAT, Selection, total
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
    rows, zone = selection.rows(), selection.zone
    finished = [row for row in rows if row.status != PLAYING]
    won = [row for row in finished if row.status == WON]
    given_up = [row for row in finished if row.status == GIVEN_UP]
    first_wins = [row for row in won if row.attempt != REPEAT]
    first_losses = [row for row in given_up if row.attempt != REPEAT]
    return Figures(
        selection=selection,
        won=len(won),
        given_up=len(given_up),
        in_progress=len(rows) - len(finished),
        wins_without_repeats=Share(len(first_wins), len(first_wins) + len(first_losses)),
        clean_wins=sum(row.attempt == CLEAN for row in first_wins),
        streaks=outcomes.streaks(finished),
        elapsed_ms=total(rows, "elapsed_ms"),
        time=outcomes.measure(first_wins, "elapsed_ms", zone),
        moves=outcomes.measure(first_wins, "moves", zone),
        cards_home=outcomes.measure(first_losses, "cards_home", zone, most_is_best=True),
        wins_by_level=outcomes.win_shares_by_level(won, given_up),
        win_rate_trend=trends.win_rate_trend(finished, zone),
        cards_home_trend=trends.cards_home_trend(given_up, zone),
        days=days_played(rows, zone, selection.first_day),
        reshuffles=Reshuffles(habits(won), habits(given_up), total(rows, "reshuffles_undone")),
        turning_points=turning_points(given_up),
    )
