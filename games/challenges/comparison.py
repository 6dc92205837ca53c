"""Two results on one deal, side by side. They give figures, and no move."""

from dataclasses import dataclass
from itertools import accumulate
from math import ceil

from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.models import Game, Status
from games.replay.timeline import Timeline
from games.rules import ALL_CARDS, STARTING_CARDS_HOME, Home
from games.ui.charts import Chart, Datum, Kind, Scale, Series
from games.ui.wording import clock, number

MOST_POINTS = 40


def target(sent: Game) -> str:
    if sent.status != Status.WON:
        words = ngettext("To beat: %(count)s card home", "To beat: %(count)s cards home", sent.cards_home)
        return words % {"count": sent.cards_home}
    if sent.is_timed:
        return _("To beat: a win in %(time)s") % {"time": clock(sent.elapsed_ms)}
    return _("To match: a win")


def verdict(own: Game, other: Game) -> str:
    if own.status == other.status == Status.WON:
        return _race(own, other)
    if own.status == Status.WON:
        return _("You won it, and your friend did not.")
    if other.status == Status.WON:
        return _("Your friend won it, and you did not.")
    if own.cards_home == other.cards_home:
        return _("Neither of you won, and you got equally far.")
    if own.cards_home > other.cards_home:
        return _("Neither of you won, but you got further.")
    return _("Neither of you won, but your friend got further.")


def _race(own: Game, other: Game) -> str:
    if not (own.is_timed and other.is_timed):
        return _("You both won.")
    # In seconds, so that equal times on the page are a tie.
    lead = other.elapsed_ms // 1000 - own.elapsed_ms // 1000
    if not lead:
        return _("You both won, in the same time.")
    return (
        _("You both won, and you were faster.")
        if lead > 0
        else _("You both won, and your friend was faster.")
    )


@dataclass(frozen=True)
class Comparison:
    own: Game
    other: Game
    other_name: str

    @property
    def rows(self) -> list[tuple[str, str, str]]:
        own, other = _figures(self.own), _figures(self.other)
        return [(name, own[name], other[name]) for name in own]

    @cached_property
    def chart(self) -> Chart:
        lines = [(_("You"), _cards_home(self.own)), (self.other_name, _cards_home(self.other))]
        ends = {len(homes) - 1 for _, homes in lines}
        step = max(1, ceil(max(ends) / MOST_POINTS))
        moves = range(0, max(ends) + step, step)
        series = [
            # The first point past a line's end shows where it ended.
            Series(
                name,
                [
                    Datum(homes[min(move, len(homes) - 1)]) if move < len(homes) - 1 + step else None
                    for move in moves
                ],
            )
            for name, homes in lines
        ]
        ticks = [number(move) for move in moves]
        labels = [_("Move %(number)s") % {"number": tick} for tick in ticks]
        scale = Scale(_("Cards home"), top=ALL_CARDS)
        return Chart(Kind.LINE, _("How each game went"), labels, series, scale, _("Moves"), ticks)


def _figures(game: Game) -> dict[str, str]:
    return {
        _("Cards home"): str(game.cards_home),
        _("Moves"): number(game.moves),
        _("Time"): clock(game.elapsed_ms) if game.is_timed else _("Not timed"),
        _("Reshuffles"): str(game.reshuffles_used),
        _("Hints"): number(game.hints),
        _("Undos and restarts"): number(game.undos + game.restarts),
        _("First try at the deal"): _("No") if game.is_repeat else _("Yes"),
    }


def _cards_home(game: Game) -> list[int]:
    """Before and after each move of the line that got furthest, which is the one that the figures tell of."""
    moves = Timeline.of_game(game).best_moves
    return list(accumulate((isinstance(move, Home) for move in moves), initial=STARTING_CARDS_HOME))
