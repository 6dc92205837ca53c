"""Keeping child processes running, and stopping them."""

import logging
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from threading import Thread
from types import FrameType
from typing import Self

import psutil

logger = logging.getLogger("crescent")

GRACE_SECONDS = 8
FIRST_PAUSE_SECONDS = 0.25
LONGEST_PAUSE_SECONDS = 10.0


def child_command(arguments: list[str]) -> list[str]:
    # -P keeps a folder named `games` in the working directory from shadowing ours.
    return [sys.executable, "-P", "-m", "crescent_site.launcher.child", str(os.getpid()), *arguments]


@dataclass
class Child:
    name: str
    arguments: list[str]
    """For `crescent_site.launcher.child`."""
    every: float | None = None
    """Seconds between runs, for a chore that is meant to end."""
    due: float = 0
    process: subprocess.Popen[bytes] | None = field(default=None, init=False)
    _started: float = field(default=0, init=False)
    _pause: float = field(default=FIRST_PAUSE_SECONDS, init=False)

    def tend(self, environment: Mapping[str, str]) -> None:
        now = time.monotonic()
        if self.process is None:
            if now >= self.due:
                self._start(environment, now)
        elif (status := self.process.poll()) is not None:
            self.reap()
            self.due = now + (self.every or self._pause_after(now - self._started))
            if status or not self.every:
                message = "The %s ended with status %d. It starts again in %.3g s."
                logger.warning(message, self.name, status, self.due - now)

    def _start(self, environment: Mapping[str, str], now: float) -> None:
        self._started = now
        self.process = subprocess.Popen(
            child_command(self.arguments),
            env=environment,
            stdin=subprocess.DEVNULL,
            # Out of the terminal's group, so that Ctrl-C reaches the launcher alone.
            process_group=0 if os.name == "posix" else None,
        )

    def _pause_after(self, lifetime: float) -> float:
        """Short after an accident, and longer each time for a child that keeps failing."""
        pause = FIRST_PAUSE_SECONDS if lifetime > LONGEST_PAUSE_SECONDS else self._pause
        self._pause = min(pause * 2, LONGEST_PAUSE_SECONDS)
        return pause

    def reap(self) -> None:
        if self.process:
            self.process.kill()
            self.process.wait()
            self.process = None


class Supervisor:
    """Inside its `with` block, a signal to stop sets `stopping`; leaving the block stops every child."""

    def __init__(self, environment: Mapping[str, str]) -> None:
        self.children: list[Child] = []
        self.stopping = False
        self._environment = environment

    def __enter__(self) -> Self:
        for name in ("SIGINT", "SIGTERM", "SIGHUP"):
            number = getattr(signal, name, None)
            # Under nohup, a hang-up is ignored on purpose.
            if number and (name != "SIGHUP" or signal.getsignal(number) != signal.SIG_IGN):
                signal.signal(number, self._ask_to_stop)
        return self

    def _ask_to_stop(self, number: int, frame: FrameType | None) -> None:
        self.stopping = True

    def tend(self, seconds: float) -> None:
        for child in self.children:
            child.tend(self._environment)
        time.sleep(seconds)

    def __exit__(self, *exception: object) -> None:
        running = [child.process for child in self.children if child.process]
        for process in running:
            process.terminate()
        deadline = time.monotonic() + GRACE_SECONDS
        while time.monotonic() < deadline and any(process.poll() is None for process in running):
            time.sleep(0.02)
        for child in self.children:
            child.reap()


def exit_after(wait: Callable[[], object]) -> None:
    """For a child: end this process as soon as `wait` returns, whatever its main thread is doing."""

    def watch() -> None:
        wait()
        os._exit(1)

    Thread(target=watch, name="exit with parent", daemon=True).start()


def wait_for_end(pid: int) -> None:
    """Polled: on Windows, a thread that waits on a piped standard input hangs NumPy's import."""
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(pid)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.5)
