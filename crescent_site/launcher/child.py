"""Where each of the launcher's children starts: the launcher's process id, and then what to run.

That is `web HOST PORT PROCESSES LOG`, or a `crescent` command.
"""

import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from threading import Thread

import psutil


def exit_after(wait: Callable[[], object]) -> None:
    """End this process as soon as `wait` returns, whatever its main thread is doing."""

    def watch() -> None:
        wait()
        os._exit(1)

    Thread(target=watch, name="lifeline", daemon=True).start()


def _wait_for_end(pid: int) -> None:
    """Polled: on Windows, a thread that waits on a piped standard input hangs NumPy's import."""
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(pid)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.25)


def main(launcher: str, name: str, *arguments: str) -> int:
    exit_after(lambda: _wait_for_end(int(launcher)))
    if name == "web":
        from crescent_site.launcher.web import serve

        host, port, processes, log_requests = arguments
        serve(host, int(port), int(processes), log_requests=log_requests == "True")
        return 0

    from crescent_site import cli

    return cli.main([name, *arguments])


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
