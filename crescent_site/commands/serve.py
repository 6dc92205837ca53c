"""`crescent serve`. This process never sets Django up, so that it stays small: its children do the work."""

import argparse
import logging.config
import os
import sqlite3
import subprocess
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured

from crescent_site import logs
from crescent_site.environment import data_folder, variables
from crescent_site.errors import CommandLineError
from crescent_site.launcher.network import Endpoint, claim
from crescent_site.launcher.supervisor import Child, Supervisor, child_command
from crescent_site.storage import locks

QUEUES = ("hints", "reviews")
FIRST_CLEANUP_SECONDS = 5 * 60
CLEANUP_EVERY_SECONDS = 60 * 60


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--host", default="127.0.0.1", help="0.0.0.0 lets other devices in (default: %(default)s)"
    )
    parser.add_argument(
        "--port", type=_between(0, 65535), default=8000, help="0 takes any free one (default: %(default)s)"
    )
    parser.add_argument(
        "--processes",
        type=_between(1, 64),
        metavar="N",
        help="web processes (default: one a core, 4 at most; 1 with CRESCENT_LOW_MEMORY)",
    )
    parser.add_argument(
        "--no-workers", action="store_true", help="leave hints and reviews to workers that run elsewhere"
    )


def run(args: argparse.Namespace) -> int:
    try:
        variables.flag("CRESCENT_ACCESS_LOG")  # A bad value is refused before any work is done.
        with claim(args.host, args.port) as endpoint, locks.running(folder := data_folder.data_dir()):
            status = subprocess.call(child_command(["prepare"])) or _serve(args, endpoint, folder)
            _close_database(folder / data_folder.DATABASE_FILE)
            return status
    except ImproperlyConfigured as error:
        raise CommandLineError(str(error)) from None


def _serve(args: argparse.Namespace, endpoint: Endpoint, folder: Path) -> int:
    logging.config.dictConfig(logs.logging_config(logs.level()))
    with Supervisor(_environment(args.host, endpoint, folder)) as supervisor:
        _start_web(supervisor, endpoint, args.processes or _usual_processes())
        if supervisor.stopping:
            return 0
        _announce(endpoint, folder)
        # Only now, since a worker's first act is to compile the solver.
        if not args.no_workers:
            # One process with a thread for each queue: a second would load the solver again.
            supervisor.children.append(Child("worker", ["worker", "--queue", *QUEUES]))
        first_cleanup = time.monotonic() + FIRST_CLEANUP_SECONDS
        supervisor.children.append(Child("clean-up", ["cleanup"], CLEANUP_EVERY_SECONDS, first_cleanup))
        while not supervisor.stopping:
            supervisor.tend(0.25)
    return 0


def _close_database(file: Path) -> None:
    """Leave a stopped site's moves in one file, which is what an operator will copy.

    The children end without closing it. The last connection to close moves SQLite's journal into the file.
    """
    address = f"{file.as_uri()}?mode=rw"
    with suppress(sqlite3.Error), closing(sqlite3.connect(address, uri=True, timeout=1)) as database:
        database.execute("PRAGMA schema_version")


def _is_low_memory() -> bool:
    return variables.flag("CRESCENT_LOW_MEMORY")


def _usual_processes() -> int:
    return 1 if _is_low_memory() else min(os.cpu_count() or 1, 4)


def _start_web(supervisor: Supervisor, endpoint: Endpoint, processes: int) -> None:
    options = (endpoint.address, endpoint.port, processes, variables.flag("CRESCENT_ACCESS_LOG"))
    web = Child("web server", ["web", *map(str, options)])
    supervisor.children.append(web)
    while not supervisor.stopping and not endpoint.answers():
        supervisor.tend(0.05)
        if web.process is None:
            raise CommandLineError("The web server did not start. The log above says why.")


def _environment(host: str, endpoint: Endpoint, folder: Path) -> dict[str, str]:
    hosts = [*variables.words("CRESCENT_ALLOWED_HOSTS"), host, *endpoint.host_names()]
    key, *earlier_keys = data_folder.secret_keys(folder)
    return {
        # glibc would otherwise keep the memory of a finished search or a long replay.
        "MALLOC_MMAP_THRESHOLD_": str(2**20),
        # Each of its arenas keeps free memory of its own, and only one thread runs Python at a time.
        "MALLOC_ARENA_MAX": "2",
        # Huge pages make a search quicker, and round each of its tables up to whole megabytes.
        **({"NUMPY_MADVISE_HUGEPAGE": "0"} if _is_low_memory() else {}),
        **os.environ,
        "CRESCENT_ALLOWED_HOSTS": ",".join(hosts),
        "CRESCENT_DATA_DIR": str(folder),
        # A child that starts again keeps the key that was checked, whatever has become of the file.
        "CRESCENT_SECRET_KEY": key,
        "CRESCENT_OLD_SECRET_KEYS": ",".join(earlier_keys),
        "PYTHONUNBUFFERED": "1",
    }


def _announce(endpoint: Endpoint, folder: Path) -> None:
    here, *elsewhere = endpoint.urls()
    lines = [f"Crescent Solitaire is at {here} (Ctrl-C stops it)."]
    lines += [f"From other devices: {url}" for url in elsewhere]
    if public := variables.text("CRESCENT_SITE_URL"):
        lines.append(f"Public address: {public.removesuffix('/')}/")
    print(*lines, f"Data folder: {folder}", sep="\n", flush=True)


def _between(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isdecimal() and len(text) < 10 and least <= int(text) <= most):
            raise argparse.ArgumentTypeError(f"must be a number from {least} to {most}, not {text[:40]!r}")
        return int(text)

    return parse
