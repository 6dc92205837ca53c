"""Granian, and the web processes under it."""

import gc
import sys
from collections.abc import Iterable
from contextlib import closing, suppress
from functools import cache
from multiprocessing import parent_process
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings
from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels

from crescent_site.launcher.supervisor import exit_after

# Beyond those that the lanes can hold: for refusals, downloads, static files and health checks.
SPARE_THREADS = 12
# A move gives up the interpreter at every query. By default it would wait 5 ms each time to get it back.
SWITCH_SECONDS = 0.001
# Granian counts open connections, idle ones too, and every player keeps one open.
CONNECTIONS_PER_PROCESS = 4096


def serve(host: str, port: int, processes: int, *, log_requests: bool) -> None:
    _allow_open_files(2 * CONNECTIONS_PER_PROCESS)
    # Before the web processes are forked, so that they share its memory.
    _application()
    from crescent_site.lanes import MOVES, OTHERS

    Granian(
        "crescent_site.wsgi:application",
        address=host,
        port=port,
        interface=Interfaces.WSGI,
        http=HTTPModes.http1,
        websockets=False,
        workers=processes,
        # Started as they are needed.
        blocking_threads=MOVES.capacity + OTHERS.capacity + SPARE_THREADS,
        blocking_threads_idle_timeout=60,
        backpressure=CONNECTIONS_PER_PROCESS,
        respawn_failed_workers=True,
        workers_kill_timeout=4,
        # Its warnings compare the threads with the cores, but these threads mostly wait.
        log_level=LogLevels.error,
        log_dictconfig=settings.LOGGING,
        log_access=log_requests,
        log_access_format='%(addr)s "%(method)s %(path)s" %(status)d %(dt_ms).1f ms',
    ).serve(target_loader=_load, wrap_loader=False)


@cache
def _application() -> WSGIApplication:
    # A collection would leave holes in the shared pages, and filling a hole copies its page.
    gc.disable()
    from django.urls import reverse

    from crescent_site.wsgi import application

    # Imports every view now, so that no player waits for it.
    reverse("home")
    # What exists by now lives for good; the collector need not pause a move to walk it.
    gc.freeze()
    gc.enable()
    return application


def _load() -> WSGIApplication:
    """Runs in each web process, before it takes a request."""
    if granian := parent_process():
        exit_after(granian.join)
    sys.setswitchinterval(SWITCH_SECONDS)
    application = _application()

    def in_one_piece(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        """Granian takes a list at once. Anything else holds a thread until the client has read it."""
        response: Any = application(environ, start_response)
        if response.streaming and not response.has_header("Content-Length"):
            return response  # type: ignore[no-any-return]
        with closing(response):
            return [response.getvalue()]

    return in_one_piece


def _allow_open_files(count: int) -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < count:
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (count if hard < 0 else min(count, hard), hard))
