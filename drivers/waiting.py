"""Waiting for a condition, patiently enough for a busy machine."""

import time
from collections.abc import Callable, Collection
from typing import TypeVar

import psutil

T = TypeVar("T")


def wait_for(condition: Callable[[], T | None], what: str, seconds: float = 120) -> T:
    """The first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds} s for {what}.")
        time.sleep(0.05)
    return value


def wait_until_gone(processes: Collection[psutil.Process], seconds: float = 60) -> None:
    wait_for(lambda: not any(map(is_alive, processes)), f"{processes} to end", seconds)


def is_alive(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
