"""Moves first: a web process runs them in a lane of their own, and all other requests in a second.

Threads share one interpreter, so requests that run at once only slow each other down, while one of them
may hold SQLite's write lock. With lanes, a crowd that arrives does not hold up those who are playing.
"""

import re
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from urllib.parse import parse_qsl

from django.http import HttpRequest, HttpResponse
from django.utils import translation

from accounts.addresses import client_address
from accounts.limits import RateLimitError
from accounts.work import ConcurrencyLimit
from crescent_site import views

View = Callable[[HttpRequest], HttpResponse]

MOST_COMMANDS = 16
MOST_BYTES = 2_000
"""A post with more of either is a backlog, which nobody is watching for."""


class Lane:
    """Lets `width` requests run at a time. One that has run for `seconds` lets the next begin."""

    def __init__(self, width: int, seconds: float) -> None:
        self._width, self._seconds = width, seconds
        self._queue = threading.Lock()
        self._running: deque[tuple[threading.Event, float]] = deque()

    @contextmanager
    def turn(self) -> Iterator[None]:
        done = threading.Event()
        with self._queue:
            if len(self._running) == self._width:
                oldest, deadline = self._running.popleft()
                oldest.wait(deadline - time.monotonic())
            self._running.append((done, time.monotonic() + self._seconds))
        try:
            yield
        finally:
            done.set()


MOVES = Lane(width=2, seconds=0.02)
OTHERS = Lane(width=1, seconds=0.1)
OTHERS_AT_ONCE = ConcurrencyLimit("busy", total=48, per_address=48)
"""Waiting or running. The rest of a process's threads are left for moves."""


def moves_first(get_response: View) -> View:
    """It stands before all that uses the database, so that a request that waits holds no connection."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path in views.HEALTH_CHECKS:
            return get_response(request)
        if _is_move(request):
            with MOVES.turn():
                return get_response(request)
        with ExitStack() as held:
            try:
                held.enter_context(OTHERS_AT_ONCE.held_by(client_address(request)))
            except RateLimitError as error:
                with translation.override(translation.get_language_from_request(request)):
                    return views.too_many(request, error)
            held.enter_context(OTHERS.turn())
            return get_response(request)

    return middleware


def _is_move(request: HttpRequest) -> bool:
    length = str(request.META.get("CONTENT_LENGTH", ""))
    is_short = re.fullmatch(r"[0-9]{1,9}", length) and int(length) <= MOST_BYTES
    if not (is_short and request.path.endswith("/commands/")):
        return False
    # Not `request.POST`, which would raise for a bad form before the middleware that explains it.
    commands = dict(parse_qsl(request.body.decode("latin-1"))).get("commands", "")
    return len(commands.replace(",", " ").split()) <= MOST_COMMANDS
