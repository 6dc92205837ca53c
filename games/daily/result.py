"""One day's result: the player's, to share, beside everyone's."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property

from games.catalogue import daily_level
from games.daily.calendar import DailyCalendar
from games.daily.outcomes import Outcome, best_try, try_in_progress
from games.daily.totals import Totals
from games.models import Game, Status
from games.odds.shares import Share
from games.rules import ALL_CARDS, STARTING_CARDS_HOME
from games.ui.charts import Chart, Datum, Kind, Scale, Series
from games.ui.durations import clock
from games.ui.wording import NOTHING, counted, full_day, halves, out_of, percent

MOONS = "🌑🌒🌓🌔🌕"
CARDS_PER_BAND = 16


@dataclass(frozen=True)
class DailyResult:
    calendar: DailyCalendar
    day: date
    tries: list[Game]
    totals: Totals
    link: str

    @property
    def game(self) -> Game | None:
        """A later try replaces the result only by bettering it."""
        return best_try(self.tries) or try_in_progress(self.tries)

    @property
    def level(self) -> str:
        return daily_level(self.day).value

    @cached_property
    def share_text(self) -> str:
        """It gives away no move. Empty until the game is over."""
        if not (self.game and self.game.is_over):
            return ""
        lines = [
            f"Crescent daily, {full_day(self.day)}",
            _phases(self.game),
            _outcome(self.game),
            _help(self.game),
        ]
        streak = self.calendar.streaks.current
        if (
            self.day == self.calendar.today
            and self.calendar.todays.outcome is Outcome.ON_THE_DAY
            and streak > 1
        ):
            lines.append(f"{streak:,} days in a row")
        return "\n".join([*lines, self.link])

    @property
    def totals_figures(self) -> list[tuple[str, str, str]]:
        totals = self.totals
        time, moves = totals.median_time_ms, totals.median_moves
        return [
            (
                "Players",
                f"{totals.players:,}",
                f"{totals.still_playing:,} still playing" if totals.still_playing else "",
            ),
            ("Won", percent(totals.wins), f"{out_of(totals.wins)} who finished" if totals.wins.total else ""),
            ("Median winning time", NOTHING if time is None else clock(time), ""),
            ("Median winning moves", NOTHING if moves is None else halves(moves), ""),
        ]

    @cached_property
    def totals_chart(self) -> Chart | None:
        finishers = self.totals.finishers_by_cards_home
        if not finishers:
            return None
        starts = range(STARTING_CARDS_HOME, ALL_CARDS + 1, CARDS_PER_BAND)
        bands = [range(start, start + CARDS_PER_BAND) for start in starts]
        data = [
            Datum(sum(finishers.get(home, 0) for home in band), flag="You" if self._own_home in band else "")
            for band in bands
        ]
        return Chart(
            Kind.COLUMNS,
            "How far players got",
            list(map(self._band_name, bands)),
            [Series("Players", data)],
            Scale("Players"),
            "Cards home",
            ["Won" if ALL_CARDS in band else f"{band[0]}+" for band in bands],
        )

    @property
    def standing(self) -> str:
        """How the player's first try compares. It says nothing to one who is ahead of nobody."""
        home, finishers = self._own_home or 0, self.totals.finishers_by_cards_home
        behind = sum(players for reached, players in finishers.items() if reached < home)
        if not behind:
            return ""
        # Many players are counted once a minute, so the player may not be among them yet.
        others = Share(behind, max(behind, self.totals.wins.total - 1))
        return f"You got further than {percent(others)} of the others who finished."

    @property
    def _own_home(self) -> int | None:
        """Cards home, if the result shown is a first try, which is all that the totals count."""
        game = self.game
        return game.cards_home if game and game.is_over and not game.is_repeat else None

    def _band_name(self, band: range) -> str:
        name = "Won" if ALL_CARDS in band else f"{band[0]} to {band[-1]} cards home"
        return f"{name} (you)" if self._own_home in band else name


def _phases(game: Game) -> str:
    """Cards home at each reshuffle and at the end, under a moon that is full only for a win."""
    homes = (game.home_at_reshuffle_1, game.home_at_reshuffle_2, game.home_at_reshuffle_3, game.cards_home)
    return " → ".join(f"{MOONS[home * (len(MOONS) - 1) // ALL_CARDS]} {home}" for home in homes if home)


def _outcome(game: Game) -> str:
    if game.status != Status.WON:
        return f"{game.cards_home} of {ALL_CARDS} cards home in {clock(game.elapsed_ms)}"
    reshuffles = counted(game.reshuffles_used, "reshuffle")
    return f"Won in {clock(game.elapsed_ms)}, {counted(game.moves, 'move')}, {reshuffles}"


def _help(game: Game) -> str:
    taken = [(game.hints, "hint"), (game.undos, "undo"), (game.restarts, "restart")]
    parts = ["not a first try"] * game.is_repeat + [counted(count, noun) for count, noun in taken if count]
    return ", ".join(parts).capitalize() or "No hints, no undos"
