"""The data folder, and the secret key kept in it."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock

from crescent_site.environment import variables

DATABASE_FILE = "crescent.sqlite3"
SHORTEST_KEY = 32
KEY_FILE = "secret_key"
"""The key that signs, and on further lines any earlier keys that a restore brought along."""
NEW_KEY_FILE = "secret_key.new"
"""A key that was made because there was none. It is kept only once the database has accepted it."""
MADE_KEY_PREFIX = "crescent."
"""Marks the keys made since the database began to record its key. None of them fits earlier data."""


def data_dir() -> Path:
    chosen = variables.text("CRESCENT_DATA_DIR")
    folder = Path(chosen or platformdirs.user_data_dir("crescent-solitaire", appauthor=False))
    with writing_to(folder):
        folder = folder.expanduser().resolve()
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not os.access(folder, os.W_OK | os.X_OK):
            raise OSError(0, "Permission denied")
    return folder


def secret_keys(folder: Path) -> list[str]:
    """The key that signs, and then the earlier ones that are still accepted."""
    earlier = variables.words("CRESCENT_OLD_SECRET_KEYS")
    if chosen := variables.text("CRESCENT_SECRET_KEY"):
        if len(chosen) < SHORTEST_KEY:
            raise ImproperlyConfigured(
                f"CRESCENT_SECRET_KEY must be at least {SHORTEST_KEY} characters long."
            )
        return [chosen, *earlier]
    with _key_lock(folder):
        if not (keys := _read_keys(folder / KEY_FILE) or _read_keys(folder / NEW_KEY_FILE)):
            keys = [MADE_KEY_PREFIX + secrets.token_urlsafe(50)]
            _write_keys(folder / NEW_KEY_FILE, keys)
    return [*keys, *earlier]


def is_new_key(folder: Path, key: str) -> bool:
    return _read_keys(folder / NEW_KEY_FILE) == [key]


def keep_new_key(folder: Path, key: str) -> None:
    with _key_lock(folder):
        if is_new_key(folder, key):
            (folder / NEW_KEY_FILE).replace(folder / KEY_FILE)


def write_keys(folder: Path, keys: list[str]) -> None:
    with _key_lock(folder):
        _write_keys(folder / NEW_KEY_FILE, keys)
        (folder / NEW_KEY_FILE).replace(folder / KEY_FILE)


@contextmanager
def _key_lock(folder: Path) -> Iterator[None]:
    """Processes that start together must all end up with the same key."""
    with writing_to(folder), FileLock(folder / "secret_key.lock", mode=0o600):
        yield


def _read_keys(path: Path) -> list[str]:
    if not path.exists():
        return []
    keep_private(path)
    return [key for line in path.read_text(errors="replace").splitlines() if (key := line.strip())]


def _write_keys(path: Path, keys: list[str]) -> None:
    keep_private(path)
    with path.open("w") as file:
        print(*keys, sep="\n", file=file, flush=True)
        os.fsync(file.fileno())


def keep_private(path: Path) -> None:
    """Make the file if it is missing, and close it to others if, say, a restore left it open."""
    if not path.exists():
        path.touch(mode=0o600)
    if path.stat().st_mode & 0o077:
        path.chmod(0o600)


@contextmanager
def writing_to(folder: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, RuntimeError) as error:
        reason = getattr(error, "strerror", None) or str(error).rstrip(".")
        raise ImproperlyConfigured(
            f"Cannot write to the data folder {folder}: {reason}. CRESCENT_DATA_DIR chooses another."
        ) from None
