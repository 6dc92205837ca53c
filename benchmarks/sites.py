"""Real sites to measure: `crescent serve` on a throw-away database."""

import argparse
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from tempfile import TemporaryDirectory
from typing import Any

from drivers.postgres import Postgres
from drivers.servers import Site

DATABASES = {"postgresql": "PostgreSQL", "sqlite": "SQLite"}

# A benchmark is quicker than any person, and all its players share one address. The limits still run.
HIGH_LIMITS = {
    f"CRESCENT_LIMIT_{name}": "1000000,100000"
    for name in ("MOVES", "NEW_GAMES", "NEW_GAMES_PER_ADDRESS", "STORAGE")
}


def add_database_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--database", nargs="+", choices=DATABASES, default=list(DATABASES))


@contextmanager
def running_site(
    database: str, *, workers: bool = False, processes: int | None = 1, env: dict[str, str] | None = None
) -> Iterator[Site]:
    """Both databases sync each commit to the disk. `processes=None` leaves their number to the launcher."""
    with ExitStack() as stack:
        folder = stack.enter_context(TemporaryDirectory(prefix="crescent-benchmark-"))
        url = stack.enter_context(Postgres()).url if database == "postgresql" else ""
        settings = HIGH_LIMITS | (env or {})
        site = stack.enter_context(Site(folder, url, workers=workers, processes=processes, env=settings))
        if workers:
            site.wait_for_workers()
        yield site


def populate(site: Site, **counts: Any) -> list[str]:
    """Run `benchmarks.population` with these options. Returns a session key for each account made."""
    options = [f"--{name.replace('_', '-')}={count}" for name, count in counts.items()]
    command = [sys.executable, "-m", "benchmarks.population", *options]
    return subprocess.check_output(command, env=site.environment, text=True).split()
