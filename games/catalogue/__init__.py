"""Deals proven winnable, graded by how much they forgive. Reading them needs only the standard library."""

from games.catalogue.daily import daily_deal, daily_level
from games.catalogue.entries import Entry, Level
from games.catalogue.shelves import Shelf, ShelfError, deals, entries, find_deal, level_of, lookup
from games.catalogue.slope import SLOPE, gentle_steps

__all__ = [
    "SLOPE",
    "Entry",
    "Level",
    "Shelf",
    "ShelfError",
    "daily_deal",
    "daily_level",
    "deals",
    "entries",
    "find_deal",
    "gentle_steps",
    "level_of",
    "lookup",
]
