"""Lock files in the data folder. The system frees each when its process ends, however it ends."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from crescent_site.environment.data_folder import writing_to


def preparing(folder: Path) -> BaseFileLock:
    """Held while the database is migrated or restored."""
    return FileLock(folder / "prepare.lock", mode=0o600)


@contextmanager
def running(folder: Path) -> Iterator[None]:
    """Held by each `crescent serve`. Several may share a folder."""
    path = folder / f"serve-{os.getpid()}.lock"
    lock = FileLock(path, mode=0o600)
    with writing_to(folder), preparing(folder):
        _clear_ended(folder)
        lock.acquire()
    try:
        yield
    finally:
        lock.release()
        path.unlink(missing_ok=True)


def is_site_running(folder: Path) -> bool:
    """Ask while holding `preparing`, so that none starts meanwhile."""
    _clear_ended(folder)
    return any(folder.glob("serve-*.lock"))


def _clear_ended(folder: Path) -> None:
    for path in folder.glob("serve-*.lock"):
        try:
            with FileLock(path, timeout=0, mode=0o600):
                pass
        except Timeout:
            continue
        path.unlink(missing_ok=True)
