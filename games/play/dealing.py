"""Choosing a player's next deal."""

import random
from collections import Counter
from uuid import UUID

from games import catalogue
from games.catalogue import Level
from games.models import Game, SeenWin
from games.rules import FIRST_DEAL, LAST_DEAL, RuleSet

ANY_DEAL = "any"
"""The level that draws from all deals, winnable or not."""


def next_deal(player_id: UUID, rules: RuleSet, level: str, *, skip: int | None = None) -> int:
    """A deal that the player has not had, until the level is used up; then one of those had least often.

    The choice holds still until the player starts another game, so that a deal being studied survives
    a reload or a look at the rules. `skip` is the deal on the table, which "New game" must replace.
    """
    had = _deals_had(player_id, rules)
    chooser = random.Random() if skip else random.Random(f"{player_id}:{rules}:{had.total()}")
    if level == ANY_DEAL:
        return chooser.randint(FIRST_DEAL, LAST_DEAL)
    pool = [number for number in catalogue.deals(rules, Level(level)) if number != skip]
    fewest = min(had[number] for number in pool)
    return chooser.choice([number for number in pool if had[number] == fewest])


def spare_deals(player_id: UUID, rules: RuleSet, level: str, count: int) -> list[int]:
    """Different deals to play later, drawn from those that the player has had least often."""
    if level == ANY_DEAL or not count:
        return random.sample(range(FIRST_DEAL, LAST_DEAL + 1), count)
    had = _deals_had(player_id, rules)
    pool = catalogue.deals(rules, Level(level))
    return sorted(random.sample(pool, len(pool)), key=had.__getitem__)[:count]


def _deals_had(player_id: UUID, rules: RuleSet) -> Counter[int | None]:
    had = Counter(Game.objects.owned_by(player_id).filter(rules=rules).values_list("deal", flat=True))
    had.update(SeenWin.objects.filter(player_id=player_id, rules=rules).values_list("deal", flat=True))
    return had
