"""A throw-away PostgreSQL.

`python -m drivers.postgres COMMAND...` runs a command with `DATABASE_URL` pointing at one.
"""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, Self
from urllib.parse import quote

import psutil
import psycopg

from drivers.waiting import wait_for, wait_until_gone

Rows = list[tuple[Any, ...]]


def find_programs() -> Path | None:
    """The folder of PostgreSQL's programs, or None. Debian keeps it off the PATH."""
    if initdb := shutil.which("initdb"):
        return Path(initdb).resolve().parent
    installed = Path("/usr/lib/postgresql").glob("*/bin/initdb")
    return max((path.parent for path in installed), key=lambda path: float(path.parent.name), default=None)


def execute(url: str, statement: str) -> Rows | None:
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description else None


class Postgres:
    """It listens only on a socket in its own folder. Keywords are server settings, such as `fsync="off"`."""

    def __init__(self, **settings: object) -> None:
        programs = find_programs()
        if programs is None:
            raise RuntimeError("PostgreSQL is not installed: initdb is not on the PATH.")
        self.programs, self._settings = programs, settings
        self._numbers = count(1)
        self._server: subprocess.Popen[bytes] | None = None
        # PostgreSQL refuses to run as root.
        self._account: dict[str, Any] = {"user": "nobody"} if os.geteuid() == 0 else {}

    def __enter__(self) -> Self:
        # Under /tmp, since a socket's path must be short.
        self.folder = Path(tempfile.mkdtemp(prefix="crescent-pg-", dir="/tmp"))
        try:
            if self._account:
                shutil.chown(self.folder, **self._account)
            initdb: list[str | Path] = [
                self.programs / "initdb",
                "-A",
                "trust",
                "-U",
                "crescent",
                "-E",
                "UTF8",
                "-N",
                "data",
            ]
            subprocess.run(initdb, cwd=self.folder, check=True, stdout=subprocess.DEVNULL, **self._account)
            self.start()
            self.url = self.new_database()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *exception: object) -> None:
        if self._server:
            self._server.send_signal(signal.SIGQUIT)
            self._server.wait()
        shutil.rmtree(self.folder, ignore_errors=True)

    def start(self) -> None:
        settings = {"listen_addresses": "", "unix_socket_directories": self.folder, **self._settings}
        options = [f"--{name}={value}" for name, value in settings.items()]
        log = self.folder / "log"
        with log.open("ab") as output:
            self._server = server = subprocess.Popen(
                [self.programs / "postgres", "-D", "data", *options],
                cwd=self.folder,
                stdout=output,
                stderr=output,
                **self._account,
            )

        def accepts() -> Rows | None:
            assert server.poll() is None, log.read_text()
            with suppress(psycopg.OperationalError):
                return self.execute("SELECT 1")
            return None

        wait_for(accepts, "PostgreSQL to accept connections")

    def kill(self) -> None:
        """SIGKILL for every one of its processes: it gets no chance to flush or to say goodbye."""
        assert self._server
        server = psutil.Process(self._server.pid)
        server.suspend()
        processes = [*server.children(), server]
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self._server.wait()
        self._server = None
        wait_until_gone(processes)

    def new_database(self, copy_of: str = "") -> str:
        name = f"crescent_{next(self._numbers)}"
        self.execute(f"CREATE DATABASE {name} TEMPLATE {copy_of.rpartition('/')[2] or 'template1'}")
        return self._url_of(name)

    def execute(self, statement: str, url: str | None = None) -> Rows | None:
        return execute(url or self._url_of("postgres"), statement)

    def _url_of(self, name: str) -> str:
        return f"postgres://crescent@{quote(str(self.folder), safe='')}/{name}"


if __name__ == "__main__":
    with Postgres(fsync="off", max_connections=200) as postgres:
        status = subprocess.call(sys.argv[1:], env={**os.environ, "DATABASE_URL": postgres.url})
    sys.exit(status)
