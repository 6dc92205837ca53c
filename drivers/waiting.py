"""Waiting for a condition, patiently enough for a busy machine."""

import time

import psutil


def wait_for(condition, what, seconds=120):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds} s for {what}.")
        time.sleep(0.05)
    return value


def wait_until_gone(processes, seconds=60):
    wait_for(lambda: not any(map(is_alive, processes)), f"{processes} to end", seconds)


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
