"""The gentle deals form a slope, from nearly sure wins down towards the easy level."""

from collections.abc import Mapping
from functools import cache

from games.catalogue.entries import Level
from games.catalogue.shelves import shipped_shelf
from games.rules import RuleSet

SLOPE = (82, 68, 50, 32, 15)
"""For each step, gentlest first, the least percentage of games that casual play wins."""


@cache
def gentle_steps(rules: RuleSet) -> Mapping[int, int]:
    """Each gentle deal's step under these rules, 0 for the gentlest."""
    return {
        entry.deal: sum((entry.casual_percent or 0) < least for least in SLOPE[:-1])
        for entry in shipped_shelf(rules, Level.GENTLE)
    }
