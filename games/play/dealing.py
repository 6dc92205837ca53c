"""Choosing a player's next deal, and the level to offer them."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from uuid import UUID

from django.utils.translation import gettext_lazy

from accounts.preferences import Preferences
from games import catalogue
from games.catalogue import SLOPE, Level
from games.models import Game, GameQuerySet, Status
from games.models.game import LEVELS
from games.play.seen import deals_seen
from games.rules import FIRST_DEAL, LAST_DEAL, RuleSet

ANY_DEAL = "any"
"""The level that draws from all deals, winnable or not."""

LEVEL_CHOICES = [*LEVELS, (ANY_DEAL, gettext_lazy("Any deal"))]

STEPS_AFTER_WIN, STEPS_AFTER_LOSS = 1, -2
"""Along the gentle slope. They settle where a player wins two games in three."""

GAMES_BEFORE_OFFER = 3

_GAMES_REMEMBERED = 20
_HARDER = dict(pairwise(level for level, _ in LEVELS))
_EASIER = {harder: level for level, harder in _HARDER.items()}


@dataclass(frozen=True, slots=True)
class LevelOffer:
    level: str
    is_harder: bool


def next_deal(player_id: UUID, rules: RuleSet, level: str, *, skip: int | None = None) -> int:
    """A deal that the player has not had, until the level is used up; then one of those had least often.

    The choice holds still until the player starts another game, so that a deal being studied survives
    a reload or a look at the rules. `skip` is the deal on the table, which "New game" must replace.
    """
    had = Counter(deals_seen(player_id, rules))
    chooser = random.Random() if skip else random.Random(f"{player_id}:{rules}:{had.total()}")
    if level == ANY_DEAL:
        return chooser.randint(FIRST_DEAL, LAST_DEAL)
    pool = [number for number in catalogue.deals(rules, Level(level)) if number != skip]
    return chooser.choice(_best_of(pool, had, rules, slope_step(player_id, rules, level)))


def spare_deals(player_id: UUID, rules: RuleSet, level: str, count: int) -> list[int]:
    """Different deals to play later. Gentle ones cover the steps that the next results may lead to."""
    if level == ANY_DEAL or not count:
        return random.sample(range(FIRST_DEAL, LAST_DEAL + 1), count)
    had, step = Counter(deals_seen(player_id, rules)), slope_step(player_id, rules, level)
    pool = list(catalogue.deals(rules, Level(level)))
    changes = (0, STEPS_AFTER_WIN, STEPS_AFTER_LOSS, 2 * STEPS_AFTER_WIN, STEPS_AFTER_WIN + STEPS_AFTER_LOSS)
    spares = []
    for index in range(count):
        wanted = None if step is None else _moved(step, changes[index % len(changes)])
        spares.append(random.choice(_best_of(pool, had, rules, wanted)))
        pool.remove(spares[-1])
    return spares


def slope_step(player_id: UUID, rules: RuleSet, level: str) -> int | None:
    """Where the player's latest gentle games have led them, from 0. None at any other level."""
    if level != Level.GENTLE:
        return None
    latest = _results(player_id, rules).filter(level=level).values_list("status", flat=True)
    step = 0
    for status in reversed(list(latest[:_GAMES_REMEMBERED])):
        step = _moved(step, STEPS_AFTER_WIN if status == Status.WON else STEPS_AFTER_LOSS)
    return step


def level_offer(player_id: UUID, preferences: Preferences) -> LevelOffer | None:
    """The next level after a few wins in a row at the player's own, or the one below after a few losses."""
    current = preferences.level
    latest = _results(player_id, preferences.rules).filter(daily_date=None)
    games = list(latest.only("level", "status", "hints")[:GAMES_BEFORE_OFFER])
    if [game.level for game in games] != [current] * GAMES_BEFORE_OFFER:
        return None
    # Gentle deals warn unasked, and a warning counts as a hint.
    if current in _HARDER and all(
        game.status == Status.WON and (current == Level.GENTLE or not game.hints) for game in games
    ):
        return LevelOffer(_HARDER[current], is_harder=True)
    if current in _EASIER and all(game.status == Status.GIVEN_UP for game in games):
        return LevelOffer(_EASIER[current], is_harder=False)
    return None


def _results(player_id: UUID, rules: str) -> GameQuerySet:
    """Finished first tries, latest first."""
    games = Game.objects.owned_by(player_id).counted().filter(rules=rules, is_repeat=False)
    return games.finished().order_by("-ended_at")


def _moved(step: int, by: int) -> int:
    return max(0, min(step + by, len(SLOPE) - 1))


def _best_of(pool: Sequence[int], had: Counter[int | None], rules: RuleSet, step: int | None) -> list[int]:
    """The deals had least often, and of those, the nearest to a step of the slope."""

    def rank(number: int) -> tuple[int, int]:
        return had[number], 0 if step is None else abs(catalogue.gentle_steps(rules)[number] - step)

    best = min(map(rank, pool))
    return [number for number in pool if rank(number) == best]
