"""Moves first: a web process runs them in a lane of their own, and all other requests in a second.

Threads share one interpreter, so requests that run at once only slow each other down, while one of them
may hold SQLite's write lock. With lanes, a crowd that arrives does not hold up those who are playing.
"""

import re
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from datetime import timedelta
from urllib.parse import parse_qsl

from django.http import HttpRequest, HttpResponse
from django.utils import translation

from accounts.limits import RateLimitError
from crescent_site import views

View = Callable[[HttpRequest], HttpResponse]

_COMMAND_PATH = re.compile(r"/games/[^/]+/commands/")
MOST_COMMANDS = 16
MOST_BYTES = 2_000
"""A post with more of either is a backlog, which nobody is watching for."""

# How long a request may keep the next one waiting. Commands get long, since they queue for the write lock
# in any case, and more of them at once would only make that worse. A slow page may be waiting for mail.
COMMAND_SECONDS, PAGE_SECONDS = 1.0, 0.15
MOST_DOUBLINGS = 3
"""Of those times. Without a bound, a few requests that hang would shut the lane for minutes."""
WAIT_WHEN_FULL = timedelta(seconds=5)
"""Long, since refusals take time too. A board plays on meanwhile, and then sends its moves in one request."""


class Lane:
    """Lets `width` requests run at a time. Each first waits a little for the lane `behind` to be empty.

    A request gets a `RateLimitError` if it has queued for `patience` seconds, or if the lane already holds
    `capacity` of them. Each holds a thread, and with none left the server would queue the rest without limit.
    """

    def __init__(self, width: int, capacity: int, patience: float, behind: "Lane | None" = None) -> None:
        self.capacity = capacity
        self._width, self._patience, self._behind = width, patience, behind
        self._queue = threading.Lock()
        self._deadlines: dict[object, float] = {}
        self._requests = 0
        self._request_left = threading.Condition()

    @contextmanager
    def turn(self, seconds: float) -> Iterator[None]:
        """After `seconds` this request no longer counts as running, so a slow one never stops the lane."""
        ticket = object()
        with self._request_left:
            if self._requests >= self.capacity:
                raise RateLimitError("busy", WAIT_WHEN_FULL)
            self._requests += 1
        try:
            if not self._queue.acquire(timeout=self._patience):
                raise RateLimitError("busy", timedelta(seconds=self._patience))
            try:
                self._wait_for_room()
                if self._behind:
                    self._behind.wait_until_empty(PAGE_SECONDS)
                with self._request_left:
                    now = time.monotonic()
                    # When all are slow the processor is short, and starting more would only slow the moves.
                    overdue = sum(deadline <= now for deadline in self._deadlines.values())
                    self._deadlines[ticket] = now + seconds * 2 ** min(overdue, MOST_DOUBLINGS)
            finally:
                self._queue.release()
            yield
        finally:
            with self._request_left:
                self._requests -= 1
                self._deadlines.pop(ticket, None)
                self._request_left.notify_all()

    def wait_until_empty(self, seconds: float) -> None:
        with self._request_left:
            self._request_left.wait_for(lambda: not self._requests, seconds)

    def _wait_for_room(self) -> None:
        with self._request_left:
            while True:
                now = time.monotonic()
                left = [deadline - now for deadline in self._deadlines.values() if deadline > now]
                if len(left) < self._width:
                    return
                self._request_left.wait(min(left))


MOVES = Lane(width=2, capacity=32, patience=1)
OTHERS = Lane(width=1, capacity=48, patience=4, behind=MOVES)


def moves_first(get_response: View) -> View:
    """It stands before all that uses the database, so that a request that waits holds no connection."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path in views.HEALTH_CHECKS:
            return get_response(request)
        with ExitStack() as held:
            try:
                held.enter_context(_turn_for(request))
            except RateLimitError as error:
                with translation.override(translation.get_language_from_request(request)):
                    return views.too_many(request, error)
            return get_response(request)

    return middleware


def _turn_for(request: HttpRequest) -> AbstractContextManager[None]:
    has_commands = _COMMAND_PATH.fullmatch(request.path)
    if has_commands and not _is_backlog(request):
        return MOVES.turn(COMMAND_SECONDS)
    return OTHERS.turn(COMMAND_SECONDS if has_commands else PAGE_SECONDS)


def _is_backlog(request: HttpRequest) -> bool:
    length = str(request.META.get("CONTENT_LENGTH", ""))
    if not re.fullmatch(r"[0-9]{1,9}", length) or int(length) > MOST_BYTES:
        return True
    # Not `request.POST`, which would raise for a bad form before the middleware that explains it.
    commands = dict(parse_qsl(request.body.decode("latin-1"))).get("commands", "")
    return len(commands.replace(",", " ").split()) > MOST_COMMANDS
