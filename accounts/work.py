"""Keeping one visitor's slow requests from holding up everyone's moves.

Work is counted in moves replayed, each about 10 µs. A view whose work depends on what a visitor sent or
stored calls `charge` first. Slow work then runs one request at a time in each web process, only a few
requests may wait for their turn, and the rest get 429.
"""

import sys
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from datetime import timedelta

from django.conf import settings
from django.db import close_old_connections, connection
from django.http import HttpRequest

from accounts import limits
from accounts.addresses import client_address

FREE_MOVES = 5_000
"""This much is no slower than an ordinary page, and nearly every real game is shorter."""
BYTES_PER_MOVE = 3

_CHUNK_CHARACTERS = 2**16
_SWITCH_SECONDS = 0.0001


class ConcurrencyLimit:
    """How many of a web process's threads requests of some kind may hold."""

    def __init__(self, name: str, *, total: int, per_address: int) -> None:
        self.name, self.total, self.per_address = name, total, per_address
        self._taken: Counter[str] = Counter()
        self._lock = threading.Lock()

    @contextmanager
    def held_by(self, address: str) -> Iterator[None]:
        with self._lock:
            if self._taken[address] >= self.per_address or self._taken.total() >= self.total:
                raise limits.RateLimitError(self.name, timedelta(seconds=5))
            self._taken += {address: 1}
        try:
            yield
        finally:
            with self._lock:
                self._taken -= {address: 1}


SLOW_REQUESTS = ConcurrencyLimit("work", total=4, per_address=2)
DOWNLOADS = ConcurrencyLimit("downloads", total=4, per_address=2)


@dataclass
class _RequestLocks:
    stack: ExitStack = field(default_factory=ExitStack)
    is_running: bool = False


_request_locks: ContextVar[_RequestLocks] = ContextVar("request_locks")
_slow_work_lock = threading.Lock()


def charge(request: HttpRequest, moves: int) -> None:
    """Charge the rate limit for the work, and wait for a thread slot, held until the view has answered.

    Call it outside any transaction. The `RateLimitError` that it may raise is answered with 429.
    """
    if moves <= FREE_MOVES:
        return
    locks, address = _request_locks.get(), client_address(request)
    if not locks.is_running:
        locks.stack.enter_context(SLOW_REQUESTS.held_by(address))
    _spend(address, moves)
    if not locks.is_running:
        locks.stack.enter_context(_one_at_a_time())
        locks.is_running = True


@contextmanager
def one_request() -> Iterator[None]:
    """For the middleware: frees what `charge` took."""
    locks = _RequestLocks()
    token = _request_locks.set(locks)
    with locks.stack:
        locks.stack.callback(_request_locks.reset, token)
        yield


def download(request: HttpRequest, pieces: Iterator[str], moves: int) -> Iterator[str]:
    """The content for a streaming response that costs `moves` in all. `pieces` may keep no cursor open.

    A client that stops reading holds one of a few threads that are set aside for it, and nothing else.
    """
    if moves <= FREE_MOVES:
        return iter(["".join(pieces)])
    chunks = _stream(client_address(request), pieces, moves)
    next(chunks)  # Any refusal comes now, before the headers. From here on, closing frees the thread.
    return chunks


def _stream(address: str, pieces: Iterator[str], moves: int) -> Iterator[str]:
    with DOWNLOADS.held_by(address):
        _spend(address, moves)
        yield ""
        while chunk := _next_chunk(pieces):
            _release_connection()
            yield chunk


def _next_chunk(pieces: Iterator[str]) -> str:
    chunk = ""
    with _one_at_a_time():
        while len(chunk) < _CHUNK_CHARACTERS and (piece := next(pieces, None)) is not None:
            chunk += piece
    return chunk


def _spend(address: str, moves: int) -> None:
    """The largest export still leaves room for a few more requests."""
    burst, _ = settings.RATE_LIMITS["work"]
    limits.spend("work", address, min(moves, burst / 4))


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    """Threads switch more often meanwhile, since a move must win the interpreter back after each query."""
    _release_connection()
    with _slow_work_lock:
        usual = sys.getswitchinterval()
        sys.setswitchinterval(_SWITCH_SECONDS)
        try:
            yield
        finally:
            sys.setswitchinterval(usual)


def _release_connection() -> None:
    """Give the database connection back to the pool before a wait."""
    if not connection.in_atomic_block:
        close_old_connections()
