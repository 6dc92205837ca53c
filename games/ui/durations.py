"""Lengths of time, as pages show them."""

from django.utils.translation import gettext as _

from games.ui.wording import number


def clock(milliseconds: float) -> str:
    """As the board's clock would show it: "12:34", or "1:02:03"."""
    minutes, seconds = divmod(int(milliseconds) // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def hours_and_minutes(milliseconds: int) -> str:
    hours, minutes = divmod(milliseconds // 60_000, 60)
    if hours >= 100:
        return _("%(hours)s h") % {"hours": number(hours)}
    if hours:
        return _("%(hours)s h %(minutes)s min") % {"hours": hours, "minutes": minutes}
    return _("%(minutes)s min") % {"minutes": minutes or "<1"}
