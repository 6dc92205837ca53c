"""The site's real processes, for the tests and the benchmarks."""

import os
import re
import socket
import sqlite3
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Any, Self
from urllib.parse import quote

import platformdirs
import psutil

from drivers import postgres
from drivers.waiting import is_alive, wait_for, wait_until_gone

CRESCENT = [sys.executable, "-P", "-m", "crescent_site"]
ROOT = Path(__file__).resolve().parents[1]
# Goes before a command that must heed file permissions, which root otherwise does not.
HEEDING_PERMISSIONS = (
    ["setpriv", "--bounding-set=-dac_override"] if os.name == "posix" and not os.geteuid() else []
)


def site_environment(data_dir: Path | str, database_url: str = "", **variables: str) -> dict[str, str]:
    """This process's environment, less whatever would configure the site."""
    ours = ("CRESCENT_", "DJANGO_", "DATABASE_URL")
    return {
        # Each run has a new data folder; the solver should still compile only once.
        "NUMBA_CACHE_DIR": platformdirs.user_cache_dir("crescent-solitaire"),
        **{name: value for name, value in os.environ.items() if not name.startswith(ours)},
        "PYTHONPATH": str(ROOT),
        "DJANGO_SETTINGS_MODULE": "crescent_site.settings",
        "CRESCENT_DATA_DIR": str(data_dir),
        "DATABASE_URL": database_url,
        **variables,
    }


class Program:
    """A process that runs for the length of a `with` block, with its output in `log`."""

    def __init__(self, command: Sequence[str | Path], environment: dict[str, str], **options: Any) -> None:
        self.command, self.environment, self._options = command, environment, options
        self._process: subprocess.Popen[bytes] | None = None

    @property
    def process(self) -> subprocess.Popen[bytes]:
        assert self._process, "The program has not been started."
        return self._process

    def __enter__(self) -> Self:
        try:
            self.start()
        except BaseException:
            self.stop()
            raise
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()

    def start(self) -> None:
        self.launch()

    def launch(self) -> None:
        self._output = tempfile.NamedTemporaryFile("ab", prefix="crescent-log-")  # noqa: SIM115
        self._process = subprocess.Popen(
            self.command,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            stdout=self._output,
            stderr=self._output,
            **self._options,
        )

    @property
    def log(self) -> str:
        return Path(self._output.name).read_text()

    def descendants(self) -> list[psutil.Process]:
        try:
            return list(filter(is_alive, psutil.Process(self.process.pid).children(recursive=True)))
        except psutil.NoSuchProcess:
            return []

    def stop(self) -> None:
        if self._process and self.process.poll() is None:
            self.process.terminate()
            try:
                self.process.wait(30)
            except subprocess.TimeoutExpired:
                self.kill()

    def kill(self) -> None:
        """SIGKILL for the process and all under it."""
        descendants = self.descendants()
        self.process.kill()
        for process in descendants:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self.process.wait()
        wait_until_gone(descendants)


class Site(Program):
    """`crescent serve` on a free port of the loopback address. It comes back on the same port."""

    def __init__(
        self,
        data_dir: Path | str,
        database_url: str = "",
        *,
        workers: bool = False,
        processes: int | None = 1,
        env: Mapping[str, str] | None = None,
        options: Iterable[str] = (),
    ) -> None:
        super().__init__((), site_environment(data_dir, database_url, **(env or {})))
        self.data_dir, self.database_url = Path(data_dir), database_url
        self.crescent, self.port = CRESCENT, 0
        self._serve = ["serve", *options, *([] if workers else ["--no-workers"])]
        self._serve += ["--processes", str(processes)] if processes else []

    def start(self) -> None:
        self.launch()
        self.wait_until_up()

    def launch(self) -> None:
        self.command = [*self.crescent, *self._serve, "--port", str(self.port)]
        super().launch()

    def wait_until_up(self) -> None:
        def announcement() -> re.Match[str] | None:
            assert self.process.poll() is None, self.log
            return re.search(r"is at (http://\S+:(\d+))/", self.log)

        found = wait_for(announcement, "the site to print its address")
        self.url, self.port = found[1], int(found[2])

    def run(self, *arguments: object, check: bool = True, **options: Any) -> subprocess.CompletedProcess[str]:
        """Run a `crescent` command on this site's data."""
        command = [*self.crescent, *map(str, arguments)]
        done = subprocess.run(
            command, env=self.environment, capture_output=True, text=True, timeout=600, **options
        )
        assert not (check and done.returncode), done.stdout + done.stderr
        return done

    def sql(self, statement: str) -> postgres.Rows | None:
        if self.database_url:
            return postgres.execute(self.database_url, statement)
        with closing(
            sqlite3.connect(self.data_dir / "crescent.sqlite3", timeout=60, isolation_level=None)
        ) as database:
            return database.execute(statement).fetchall()

    def wait_for_workers(self, starts: int = 2) -> None:
        """The first wait on a machine includes compiling the solver."""
        wait_for(lambda: self.log.count("worker is ready") >= starts, "the workers to be ready", 900)

    def processes(self, role: str) -> list[psutil.Process]:
        """The processes that serve pages ("web"), or the worker of the queue "hints" or "reviews"."""
        found: list[psutil.Process] = []
        for process in self.descendants():
            with suppress(psutil.NoSuchProcess):
                if process.ppid() == self.process.pid and role in process.cmdline():
                    found += process.children() if role == "web" else [process]
        return [process for process in found if is_alive(process) and not _is_tracker(process)]


def _is_tracker(process: psutil.Process) -> bool:
    """multiprocessing starts this helper wherever it spawns instead of forking."""
    with suppress(psutil.NoSuchProcess):
        return "resource_tracker" in " ".join(process.cmdline())
    return False


class Worker(Program):
    """One real worker on the database of the running test, which needs `transactional_db`."""

    def __init__(self, queue: str, env: Mapping[str, str] | None = None) -> None:
        from django.conf import settings

        environment = site_environment(settings.DATA_DIR, current_database_url(), **(env or {}))
        super().__init__([*CRESCENT, "worker", "--queue", queue], environment)


def current_database_url() -> str:
    from django.db import connection

    config = connection.settings_dict
    if connection.vendor == "sqlite":
        return f"sqlite:///{quote(str(config['NAME']))}"
    user, password, host = (quote(config[part], safe="") for part in ("USER", "PASSWORD", "HOST"))
    return f"postgres://{user}:{password}@{host}:{config['PORT']}/{config['NAME']}"


def free_ports(count: int) -> list[int]:
    with ExitStack() as stack:
        return [
            stack.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(count)
        ]
