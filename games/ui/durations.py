"""Lengths of time, as pages show them."""


def clock(milliseconds: float) -> str:
    """As the board's clock would show it: "12:34", or "1:02:03"."""
    minutes, seconds = divmod(int(milliseconds) // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def hours_and_minutes(milliseconds: int) -> str:
    hours, minutes = divmod(milliseconds // 60_000, 60)
    if hours >= 100:
        return f"{hours:,} h"
    return f"{hours} h {minutes} min" if hours else f"{minutes or '<1'} min"
