"""Where the compiled solver is kept, and how damage to it is found."""

import logging
import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

import numba
import platformdirs
from filelock import FileLock
from numba.core.caching import UserProvidedCacheLocator

logger = logging.getLogger(__name__)


class Locator(UserProvidedCacheLocator):  # type: ignore[misc]
    """Numba would go by the source's path and date. Going by its text, all copies share one cache."""

    def __init__(self, function: Callable[..., Any], file: str) -> None:
        super().__init__(function, file)
        self._folder = folder_for(function)

    @classmethod
    def from_function(cls, function: Callable[..., Any], file: str) -> "Locator":
        return cls(function, file)

    def get_cache_path(self) -> str:
        return str(self._folder)

    def get_source_stamp(self) -> str:
        return _source_digest()


def cache_folder() -> Path:
    """Named after the solver's whole source, since Numba misses a change to a callee in another file."""
    if parent := os.environ.get("NUMBA_CACHE_DIR"):
        root = Path(parent)
    elif data := os.environ.get("CRESCENT_DATA_DIR"):
        root = Path(data) / "solver-cache"
    else:
        root = Path(platformdirs.user_cache_dir("crescent-solitaire")) / "solver-cache"
    return root.expanduser() / _source_digest()


def folder_for(function: Callable[..., Any]) -> Path:
    return cache_folder() / f"{function.__module__.rpartition('.')[2]}-{function.__name__}"


def is_writable(folder: Path) -> bool:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError:
        return False
    return os.access(folder, os.W_OK)


@contextmanager
def checked(folder: Path) -> Iterator[None]:
    """Hold a function's folder while Numba loads from it or saves to it, emptied first if it is damaged.

    Numba runs whatever it finds, so one wrong byte could crash a worker or spoil a proof.
    """
    checksum = folder.with_suffix(".sha256")
    with FileLock(folder.with_suffix(".lock")):
        expected = checksum.read_bytes() if checksum.exists() else None
        if _checksum(folder) != expected:
            if expected is not None:
                logger.warning("The solver's cache is damaged, so %s is compiled again.", folder.name)
            shutil.rmtree(folder, ignore_errors=True)
        yield
        if (found := _checksum(folder)) != expected:
            checksum.write_bytes(found)


def _checksum(folder: Path) -> bytes:
    return _digest(folder.glob("*")).encode()


@cache
def _source_digest() -> str:
    return f"{numba.__version__}-{_digest(Path(__file__).parent.rglob('*.py'))[:16]}"


def _digest(paths: Iterable[Path]) -> str:
    return sha256(b"".join(path.read_bytes() for path in sorted(paths))).hexdigest()
