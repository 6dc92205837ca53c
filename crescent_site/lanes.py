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
    """Lets `width` requests run at a time, and starts one only when the lane `behind` which it goes is empty.

    Neither wait lasts longer than `seconds`, so that a slow request never stops a lane.
    """

    def __init__(self, width: int, seconds: float, behind: "Lane | None" = None) -> None:
        self._width, self._seconds, self._behind = width, seconds, behind
        self._queue = threading.Lock()
        self._started: deque[tuple[threading.Event, float]] = deque()
        self._requests = 0
        self._request_left = threading.Condition()

    @contextmanager
    def turn(self) -> Iterator[None]:
        done = threading.Event()
        with self._request_left:
            self._requests += 1
        try:
            with self._queue:
                if len(self._started) == self._width:
                    oldest, deadline = self._started.popleft()
                    oldest.wait(deadline - time.monotonic())
                if self._behind:
                    self._behind.wait_until_empty(self._seconds)
                self._started.append((done, time.monotonic() + self._seconds))
            yield
        finally:
            done.set()
            with self._request_left:
                self._requests -= 1
                self._request_left.notify()

    def wait_until_empty(self, seconds: float) -> None:
        with self._request_left:
            self._request_left.wait_for(lambda: not self._requests, seconds)


MOVES = Lane(width=2, seconds=0.05)
OTHERS = Lane(width=1, seconds=0.15, behind=MOVES)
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
