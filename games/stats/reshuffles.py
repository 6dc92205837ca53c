"""How the three reshuffles are spent. All but `undone` describe each game's best line."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from games.odds.shares import Share
from games.rules import RESHUFFLES
from games.stats.groups import Group, total


@dataclass(frozen=True, slots=True)
class Spending:
    """One of the three reshuffles, over the games that used it."""

    games: int
    mean_cards_home: float
    mean_cards_gained: float
    """Until the next reshuffle, or the end."""


@dataclass(frozen=True, slots=True)
class Habits:
    """Of the games with one outcome."""

    games_by_used: list[int]
    spending: list[Spending | None]
    hasty: Share
    """Reshuffles spent while a foundation move was there to play, out of all spent."""


@dataclass(frozen=True, slots=True)
class Reshuffles:
    won: Habits
    given_up: Habits
    undone: int

    @property
    def wins_by_used(self) -> list[Share]:
        pairs = zip(self.won.games_by_used, self.given_up.games_by_used, strict=True)
        return [Share(won, won + given_up) for won, given_up in pairs]

    @property
    def hasty(self) -> Share:
        won, given_up = self.won.hasty, self.given_up.hasty
        return Share(won.count + given_up.count, won.total + given_up.total)


def habits(groups: Sequence[Group]) -> Habits:
    by_used: list[list[Group]] = [[] for _ in range(RESHUFFLES + 1)]
    for group in groups:
        by_used[group.reshuffles_used].append(group)
    counts = list(map(total, by_used))
    return Habits(
        counts,
        [_spending(by_used, number) for number in range(1, RESHUFFLES + 1)],
        Share(total(groups, "hasty_reshuffles"), sum(used * count for used, count in enumerate(counts))),
    )


def _spending(by_used: list[list[Group]], number: int) -> Spending | None:
    stopped, went_on = by_used[number], list(chain(*by_used[number + 1 :]))
    users = stopped + went_on
    if not users:
        return None
    before = total(users, f"home_at_reshuffle_{number}")
    after = total(stopped, "cards_home") + total(went_on, f"home_at_reshuffle_{number + 1}")
    return Spending(total(users), before / total(users), (after - before) / total(users))
