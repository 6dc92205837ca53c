"""One day's result: the player's, to share, beside everyone's."""

from dataclasses import dataclass

from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from games.daily.calendar import DailyCalendar, DailyDay
from games.daily.outcomes import Outcome, best_try, try_in_progress
from games.daily.totals import Totals, standing
from games.models import Game, Status
from games.rules import ALL_CARDS, STARTING_CARDS_HOME
from games.ui.charts import Chart, Datum, Kind, Scale, Series
from games.ui.wording import NOTHING, clock, full_day, halves, number, percent

MOONS = "🌑🌒🌓🌔🌕"
CARDS_PER_BAND = 16


@dataclass(frozen=True)
class DailyResult:
    calendar: DailyCalendar
    daily: DailyDay
    tries: list[Game]
    totals: Totals
    link: str

    @property
    def game(self) -> Game | None:
        """A later try replaces the result only by bettering it."""
        return best_try(self.tries) or try_in_progress(self.tries)

    @cached_property
    def share_text(self) -> str:
        """It gives away no move. Empty until the game is over."""
        if not (self.game and self.game.is_over):
            return ""
        title = _("Crescent daily, %(day)s") % {"day": full_day(self.daily.day)}
        lines = [title, _phases(self.game), _outcome(self.game), _help(self.game)]
        streak = self.calendar.streaks.current
        if self.daily.day == self.daily.today and self.daily.outcome is Outcome.ON_THE_DAY and streak > 1:
            days = ngettext("%(count)s day in a row", "%(count)s days in a row", streak)
            lines.append(days % {"count": number(streak)})
        return "\n".join([*lines, self.link])

    @cached_property
    def standing(self) -> str:
        return standing(self.game, self.totals) if self.game and self.game.is_over else ""

    @property
    def totals_figures(self) -> list[tuple[str, str, str]]:
        totals, wins, playing = self.totals, self.totals.wins, self.totals.still_playing
        time, moves = totals.median_time_ms, totals.median_moves
        still = ngettext("%(count)s still playing", "%(count)s still playing", playing)
        finished = ngettext(
            "%(won)s of %(count)s who finished", "%(won)s of %(count)s who finished", wins.total
        )
        counts = {"won": number(wins.count), "count": number(wins.total)}
        return [
            (_("Players"), number(totals.players), still % {"count": number(playing)} if playing else ""),
            (_("Win rate"), percent(wins), finished % counts if wins.total else ""),
            (_("Median winning time"), NOTHING if time is None else clock(time), ""),
            (_("Median winning moves"), NOTHING if moves is None else halves(moves), ""),
        ]

    @cached_property
    def totals_chart(self) -> Chart | None:
        finishers = self.totals.finishers_by_cards_home
        if not finishers:
            return None
        starts = range(STARTING_CARDS_HOME, ALL_CARDS + 1, CARDS_PER_BAND)
        bands = [range(start, start + CARDS_PER_BAND) for start in starts]
        data = [
            Datum(sum(finishers.get(home, 0) for home in band), flag=_("You") * (self._own_home in band))
            for band in bands
        ]
        return Chart(
            Kind.COLUMNS,
            _("How far players got"),
            list(map(self._band_name, bands)),
            [Series(_("Players"), data)],
            Scale(_("Players")),
            _("Cards home"),
            [pgettext("outcome of a game", "Won") if ALL_CARDS in band else f"{band[0]}+" for band in bands],
        )

    @property
    def _own_home(self) -> int | None:
        """Cards home, if the result shown is a first try, which is all that the totals count."""
        game = self.game
        return game.cards_home if game and game.is_over and not game.is_repeat else None

    def _band_name(self, band: range) -> str:
        name = _("%(low)s to %(high)s cards home") % {"low": band[0], "high": band[-1]}
        if ALL_CARDS in band:
            name = pgettext("outcome of a game", "Won")
        # Translators: A column of a chart, in which the player's own result lies.
        return _("%(column)s (you)") % {"column": name} if self._own_home in band else name


def _phases(game: Game) -> str:
    """Cards home at each reshuffle and at the end, under a moon that is full only for a win."""
    homes = (game.home_at_reshuffle_1, game.home_at_reshuffle_2, game.home_at_reshuffle_3, game.cards_home)
    return " → ".join(f"{MOONS[home * (len(MOONS) - 1) // ALL_CARDS]} {home}" for home in homes if home)


def _outcome(game: Game) -> str:
    figures = {"count": game.cards_home, "time": clock(game.elapsed_ms)}
    if game.status != Status.WON:
        return _("%(count)s of 104 cards home in %(time)s") % figures
    moves, reshuffles = game.moves, game.reshuffles_used
    parts = [
        _("Won in %(time)s") % figures if game.is_timed else pgettext("outcome of a game", "Won"),
        ngettext("%(count)s move", "%(count)s moves", moves) % {"count": number(moves)},
        ngettext("%(count)s reshuffle", "%(count)s reshuffles", reshuffles) % {"count": reshuffles},
    ]
    return ", ".join(parts)


def _help(game: Game) -> str:
    taken = [
        (game.hints, ngettext("%(count)s hint", "%(count)s hints", game.hints)),
        (game.undos, ngettext("%(count)s undo", "%(count)s undos", game.undos)),
        (game.restarts, ngettext("%(count)s restart", "%(count)s restarts", game.restarts)),
    ]
    parts = [words % {"count": number(count)} for count, words in taken if count]
    return ", ".join([_("Not a first try")] * game.is_repeat + parts) or _("No hints, no undos")
