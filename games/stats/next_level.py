"""Whether a player's results call for a harder or an easier level."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from accounts.preferences import Preferences
from games.models import Game, Status
from games.models.game import LEVELS
from games.odds.shares import Share
from games.stats.recent import wins_among

FEWEST_GAMES, MOST_GAMES = 5, 10
TOO_EASY, TOO_HARD = 0.8, 0.2

_HARDER = dict(pairwise(level for level, _ in LEVELS))
_EASIER = {harder: level for level, harder in _HARDER.items()}


@dataclass(frozen=True, slots=True)
class NextLevel:
    level: str
    current: str
    wins: Share
    """At the current level. Towards a harder one, only wins without a hint count."""

    @property
    def is_harder(self) -> bool:
        return self.level == _HARDER.get(self.current)


def next_level(latest: Sequence[Game], preferences: Preferences) -> NextLevel | None:
    """Judged by first tries at the level and rules that the player is now dealt."""
    first_tries = [game for game in latest if game.rules == preferences.rules and not game.is_repeat]

    def games_at(level: str) -> list[Game]:
        return [game for game in first_tries if game.level == level][:MOST_GAMES]

    current = preferences.level
    games = games_at(current)
    if current in _EASIER and _is_too_hard(games):
        return NextLevel(_EASIER[current], current, wins_among(games))
    unhinted = Share(sum(game.status == Status.WON and not game.hints for game in games), len(games))
    is_too_easy = len(games) >= FEWEST_GAMES and unhinted.value >= TOO_EASY
    # Someone who has just stepped down is not sent straight back up.
    if is_too_easy and current in _HARDER and not _is_too_hard(games_at(_HARDER[current])):
        return NextLevel(_HARDER[current], current, unhinted)
    return None


def _is_too_hard(games: Sequence[Game]) -> bool:
    return len(games) >= FEWEST_GAMES and wins_among(games).value <= TOO_HARD
