"""Two results on one deal, side by side. They give figures, and no move."""

from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from math import ceil

from games.models import Game, Status
from games.replay.timeline import Timeline
from games.rules import ALL_CARDS, STARTING_CARDS_HOME, Home
from games.ui.charts import Chart, Datum, Kind, Scale, Series
from games.ui.durations import clock

MOST_POINTS = 40


@dataclass(frozen=True)
class Comparison:
    own: Game
    other: Game
    other_name: str

    @property
    def verdict(self) -> str:
        own, other = self.own, self.other
        if own.status == other.status == Status.WON:
            # As the clock shows them, so that equal times on the page are a tie.
            lead = other.elapsed_ms // 1000 - own.elapsed_ms // 1000
            if not lead:
                return "You both won, in the same time."
            return (
                "You both won, and you were quicker." if lead > 0 else "You both won, and they were quicker."
            )
        if Status.WON in (own.status, other.status):
            return (
                "You won it, and they did not."
                if own.status == Status.WON
                else "They won it, and you did not."
            )
        if own.cards_home == other.cards_home:
            return "Neither of you won, and you got equally far."
        if own.cards_home > other.cards_home:
            return "Neither of you won, but you got further."
        return "Neither of you won, but they got further."

    @property
    def rows(self) -> list[tuple[str, str, str]]:
        own, other = _figures(self.own), _figures(self.other)
        return [(name, own[name], other[name]) for name in own]

    @cached_property
    def chart(self) -> Chart:
        lines = [("You", _cards_home(self.own)), (self.other_name, _cards_home(self.other))]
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
        labels, ticks = [f"Move {move:,}" for move in moves], [f"{move:,}" for move in moves]
        scale = Scale("Cards home", top=ALL_CARDS)
        return Chart(Kind.LINE, "How each game went", labels, series, scale, "Moves", ticks)


def _figures(game: Game) -> dict[str, str]:
    return {
        "Outcome": "Won" if game.status == Status.WON else "Lost",
        "Cards home": str(game.cards_home),
        "Moves": f"{game.moves:,}",
        "Time": clock(game.elapsed_ms),
        "Reshuffles": str(game.reshuffles_used),
        "Hints": f"{game.hints:,}",
        "Undos and restarts": f"{game.undos + game.restarts:,}",
        "First try at the deal": "No" if game.is_repeat else "Yes",
    }


def _cards_home(game: Game) -> list[int]:
    """Before and after each move of the line that got furthest, which is the one that the figures tell of."""
    moves = Timeline.of_game(game).best_moves
    return list(accumulate((isinstance(move, Home) for move in moves), initial=STARTING_CARDS_HOME))
