"""What a modelled player values, and how well it plays.

The player thinks in *steps*, as people do. A step sends a card home, after carrying off any cards of
its run that lie on it, or carries a whole run onto another pile. Every step leaves fewer cards or
fewer runs, so a game cannot go round in circles.
"""

from math import inf
from typing import NamedTuple

MAX_LOOK_AHEAD = 6


class Habits(NamedTuple):
    """Worth is counted in points. The defaults grade the catalogue: changing one changes every grade."""

    look_ahead: int = 2
    """How many steps it sees, counting after the first only those that the one before made possible."""
    trust: float = 0.8
    """How much of a later step's worth it counts."""
    slips: float = 0.05
    """The chance of taking any step at all, without thought."""
    misjudgement: float = 0.5
    """Each step's worth is misread by up to this much, either way."""

    card_home: float = 5.0
    digging: float = 0.8
    """For taking a run off a pile, times the number of runs that lay beneath it."""
    open_place: float = 1.0
    """For each card that a pile would accept, and again if that card is on top of another."""
    emptying: float = -1.0
    """For emptying a pile, times the reshuffles left."""
    needed_at_bottom: float = 0.0
    """For each needed card that the next reshuffle would bring to the top."""

    home_at_once: bool = False
    """While a top card can go home, it considers nothing else, though it may still slip."""
    least_gain: float = 0.0
    """It reshuffles when no step gains more than this."""


FALLIBLE = Habits()

CASUAL = Habits(look_ahead=1, slips=0.0, digging=0.0, open_place=0.0, emptying=0.0, least_gain=-inf)
"""Sends home any card it can, else uncovers any card it can. The gentle deals are arranged for it."""

RANDOM = CASUAL._replace(slips=1.0)
