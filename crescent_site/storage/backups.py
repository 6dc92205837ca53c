"""Copies of the SQLite database. Each is one file that only its owner can read, with the keys in a table."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.core.management.base import CommandError
from django.db import connection
from django.utils import timezone

from crescent_site.environment import data_folder, variables
from crescent_site.storage import keys, locks, schema
from games.management.audit import damage_in

KEY_TABLE = "backup_secret_keys"
BUSY_SECONDS = 1


def back_up(file: Path, secret_keys: list[str]) -> list[str]:
    """Safe while people play. Returns the damage that the copy shows."""
    connection.ensure_connection()
    try:
        with _written_whole(file) as partial, closing(sqlite3.connect(partial)) as copy:
            _copy(connection.connection, copy)
            damage = damage_in(copy)
            with copy:
                copy.execute(f"DROP TABLE IF EXISTS {KEY_TABLE}")
                copy.execute(f"CREATE TABLE {KEY_TABLE} (key TEXT)")
                copy.executemany(f"INSERT INTO {KEY_TABLE} VALUES (?)", [(key,) for key in secret_keys])
    except (OSError, sqlite3.Error) as error:
        raise CommandError(f"Cannot write {file}: {_reason(error)}.") from None
    return damage


def keep_copy(name: str) -> Path:
    """A backup in the data folder, which the clean-up deletes after a week."""
    file = _kept_path(name)
    is_new = data_folder.is_new_key(settings.DATA_DIR, settings.SECRET_KEY)
    back_up(file, [] if is_new else keys.current_keys())
    return file


def restore(file: Path) -> tuple[Path | None, list[str]]:
    """Returns where the replaced database is kept, and the keys that the site will now run with."""
    live = Path(connection.settings_dict["NAME"])
    with locks.preparing(settings.DATA_DIR):
        if locks.is_site_running(settings.DATA_DIR) or _is_open_elsewhere(live):
            raise CommandError("The site is running. Stop it and every worker, and then restore.")
        with _written_whole(live) as partial:
            secret_keys = _unpack(file, partial)
            kept = _keep_replaced(live)
            # A journal that stayed would be played into the restored file.
            for journal in _journals(live):
                journal.unlink()
        if not secret_keys or variables.text("CRESCENT_SECRET_KEY") in secret_keys:
            return kept, keys.current_keys()
        data_folder.write_keys(settings.DATA_DIR, secret_keys)
    # A key in the environment goes before the one in the file.
    return kept, keys.current_keys() if variables.text("CRESCENT_SECRET_KEY") else secret_keys


def _unpack(file: Path, target: Path) -> list[str]:
    """Copy a backup's data, check it, and return its keys."""
    if not file.is_file():
        raise CommandError(f"There is no file {file}.")
    try:
        with closing(_open(file, "ro")) as source, closing(sqlite3.connect(target)) as copy:
            _copy(source, copy)
            if damage := damage_in(copy):
                raise CommandError(f"{file} is damaged, so nothing was restored: {damage[0]}.")
            tables = {name for (name,) in copy.execute("SELECT name FROM sqlite_master")}
            if not {"django_migrations", "games_game"} <= tables:
                raise CommandError(f"{file} is not a backup of Crescent Solitaire, so nothing was restored.")
            if schema.is_newer(copy.execute("SELECT app, name FROM django_migrations").fetchall()):
                raise CommandError(f"{file} is from a newer release. Install that release to restore it.")
            if KEY_TABLE not in tables:
                return []
            found = [key for (key,) in copy.execute(f"SELECT key FROM {KEY_TABLE} ORDER BY rowid")]
            copy.executescript(f"PRAGMA secure_delete=ON; DROP TABLE {KEY_TABLE}")
            return found
    except sqlite3.Error as error:
        raise CommandError(f"Cannot copy {file}, so nothing was restored: {error}.") from None


def _keep_replaced(live: Path) -> Path | None:
    key_file = settings.DATA_DIR / data_folder.KEY_FILE
    if not live.stat().st_size and not key_file.exists():
        return None
    name = f"{timezone.now():%H%M%S%f}-replaced"
    if _is_sound(live):
        with closing(connection):
            return keep_copy(name)
    # SQLite may not be able to copy it, and its bytes may still be worth something.
    kept = _kept_path(f"{name}-damaged")
    for path in [live, *_journals(live)]:
        shutil.copy(path, kept.with_name(kept.name + path.name.removeprefix(live.name)))
    if key_file.exists():
        shutil.copy(key_file, kept.with_suffix(".key"))
    return kept


def _is_sound(file: Path) -> bool:
    with suppress(sqlite3.Error), closing(_open(file, "rw")) as database:
        return not damage_in(database)
    return False


def _is_open_elsewhere(live: Path) -> bool:
    """By a worker, say. In WAL mode every open connection holds a shared lock on the file."""
    try:
        with closing(_open(live, "rw")) as database:
            database.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
    except sqlite3.Error as error:
        return error.sqlite_errorname.startswith("SQLITE_BUSY")
    return False


@contextmanager
def _written_whole(file: Path) -> Iterator[Path]:
    """A private file to fill, which takes the name `file` only once it is complete and on the disk."""
    handle, name = tempfile.mkstemp(dir=file.parent, prefix=f".{file.name}.", suffix=".partial")
    os.close(handle)
    partial = Path(name)
    try:
        yield partial
        with partial.open("rb+") as written:
            os.fsync(written.fileno())
        partial.replace(file)
    finally:
        for path in [partial, *_journals(partial)]:
            path.unlink(missing_ok=True)


def _copy(source: sqlite3.Connection, copy: sqlite3.Connection) -> None:
    source.backup(copy)
    # One file, with no journal beside it.
    copy.execute("PRAGMA journal_mode=DELETE")


def _kept_path(name: str) -> Path:
    folder: Path = settings.KEPT_COPIES_DIR
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder / f"{timezone.now():%Y-%m-%d}-{name}.sqlite3"


def _journals(database: Path) -> list[Path]:
    paths = (database.with_name(f"{database.name}-{kind}") for kind in ("wal", "shm", "journal"))
    return [path for path in paths if path.exists()]


def _open(file: Path, mode: str) -> sqlite3.Connection:
    return sqlite3.connect(f"{file.resolve().as_uri()}?mode={mode}", uri=True, timeout=BUSY_SECONDS)


def _reason(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)
