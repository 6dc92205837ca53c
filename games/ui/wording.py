"""Cards, moves, numbers, dates and lengths of time in the active language."""

from datetime import date
from math import floor

from django.utils import formats
from django.utils.translation import gettext

from games.odds.shares import Share
from games.rules import Card, Move, Phrase, Position, describe

NOTHING = "–"


def translated(text: str) -> str:
    """A phrase of the rules in the active language. Other text stays as it is."""
    if not isinstance(text, Phrase):
        return text
    values = {
        name: number(value) if isinstance(value, int) else translated(value)
        for name, value in text.values.items()
    }
    return gettext(text.template) % values


def error_message(error: Exception) -> str:
    return str(translated(error.args[0]))


def card_name(card: Card) -> str:
    return translated(card.name)


def describe_move(before: Position, move: Move, *, spoken: bool = False) -> str:
    return translated(describe(before, move, spoken=spoken))


def number(value: float, decimals: int = 0) -> str:
    return formats.number_format(round(value, decimals), decimals, force_grouping=True)


def percent_of(fraction: float, decimals: int = 0) -> str:
    """A half rounds up, as people expect: 5 of 8 is 63%. Only 0 reads as 0%, and only 1 as 100%."""
    scale = 10**decimals
    units, sign = floor(round(fraction * 100 * scale, 6) + 0.5), ""
    if units == 0 and fraction > 0:
        units, sign = 1, "<"
    elif units == 100 * scale and fraction < 1:
        units, sign = units - 1, ">"
    # Translators: Put a no-break space before the sign if your language has one.
    return gettext("%(number)s%%") % {"number": sign + number(units / scale, decimals)}


def percent(share: Share) -> str:
    return percent_of(share.value) if share.total else NOTHING


def out_of(share: Share) -> str:
    return gettext("%(part)s of %(whole)s") % {"part": number(share.count), "whole": number(share.total)}


def halves(value: float) -> str:
    """A median of whole numbers, which may end in a half."""
    return number(value, 0 if value == int(value) else 1)


def short_day(day: date) -> str:
    # Translators: A date format such as "7 Mar", in the letters of Django's date filter.
    return formats.date_format(day, gettext("j M"))


def full_day(day: date) -> str:
    # Translators: A date format such as "7 Mar 2026", in the letters of Django's date filter.
    return formats.date_format(day, gettext("j M Y"))


def clock(milliseconds: float) -> str:
    """As the board's clock would show it: "12:34", or "1:02:03"."""
    minutes, seconds = divmod(int(milliseconds) // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def hours_and_minutes(milliseconds: int) -> str:
    hours, minutes = divmod(milliseconds // 60_000, 60)
    if hours >= 100:
        return gettext("%(hours)s h") % {"hours": number(hours)}
    if hours:
        return gettext("%(hours)s h %(minutes)s min") % {"hours": hours, "minutes": minutes}
    return gettext("%(minutes)s min") % {"minutes": minutes or "<1"}
