"""Leaving the processor to players' moves.

A low priority is not enough: a busy thread still holds its core, and each of a move's many short waits
for the database ends behind it. So a background thread that finds itself kept waiting also rests. On a
quiet machine it never does, and on a busy one it still gets on, unlike with Linux's idle class.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

_WORK_SECONDS = 0.02
_REST_PER_WAIT = 6
_LONGEST_REST_SECONDS = 0.1


class _Pace(threading.local):
    since: tuple[float, float] | None = None
    """By the wall's clock and by the thread's own. None outside the background."""


_pace = _Pace()


@contextmanager
def in_background() -> Iterator[None]:
    _pace.since = _clocks()
    try:
        yield
    finally:
        _pace.since = None


def throttle() -> None:
    """Call it often in long work, and with no lock held."""
    if _pace.since is None:
        return
    passed, worked = (now - then for now, then in zip(_clocks(), _pace.since, strict=True))
    if worked >= _WORK_SECONDS:
        time.sleep(min(max(passed - worked, 0) * _REST_PER_WAIT, _LONGEST_REST_SECONDS))
        _pace.since = _clocks()


def _clocks() -> tuple[float, float]:
    return time.monotonic(), time.thread_time()
