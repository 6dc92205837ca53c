"""Numbers and dates in words."""

from datetime import date

from games.odds.shares import Share
from games.ui.charts import percent_scale

NOTHING = "–"
ORDINALS = ("First", "Second", "Third")
STAGES = ("before any reshuffle", *(f"after the {ordinal.lower()} reshuffle" for ordinal in ORDINALS))
WIN_RATE = percent_scale("Win rate", top=1)


def percent(share: Share) -> str:
    return WIN_RATE.text(share.value) if share.total else NOTHING


def out_of(share: Share) -> str:
    return f"{share.count:,} of {share.total:,}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def halves(number: float) -> str:
    """A median of whole numbers, which may end in a half."""
    return f"{number:,.1f}".removesuffix(".0")


def short_day(day: date) -> str:
    return f"{day.day} {day:%b}"


def full_day(day: date) -> str:
    return f"{short_day(day)} {day.year}"
