"""`crescent serve`"""

import argparse
import os
import time
from collections.abc import Callable

from django.conf import settings

from crescent_site.django_commands import django_set_up
from crescent_site.environment import variables
from crescent_site.errors import CommandLineError
from crescent_site.launcher.network import Endpoint, claim
from crescent_site.launcher.prepare import prepare
from crescent_site.launcher.supervisor import Child, Supervisor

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
    with claim(args.host, args.port) as endpoint:
        with django_set_up():
            prepare()
        with Supervisor(_environment(args.host, endpoint)) as supervisor:
            _start_web(supervisor, endpoint, args.processes or _usual_processes())
            if supervisor.stopping:
                return 0
            _announce(endpoint)
            # Only now, since a worker's first act is to compile the solver.
            if not args.no_workers:
                supervisor.children += _workers()
            first_cleanup = time.monotonic() + FIRST_CLEANUP_SECONDS
            supervisor.children.append(Child("clean-up", ["cleanup"], CLEANUP_EVERY_SECONDS, first_cleanup))
            while not supervisor.stopping:
                supervisor.tend(0.2)
    return 0


def _usual_processes() -> int:
    return 1 if settings.LOW_MEMORY else min(os.cpu_count() or 1, 4)


def _workers() -> list[Child]:
    if settings.LOW_MEMORY:
        return [Child("worker", ["worker", "--queue", *QUEUES])]
    return [Child(f"{name} worker", ["worker", "--queue", name]) for name in QUEUES]


def _start_web(supervisor: Supervisor, endpoint: Endpoint, processes: int) -> None:
    options = (endpoint.address, endpoint.port, processes, settings.LOG_REQUESTS)
    web = Child("web server", ["web", *map(str, options)])
    supervisor.children.append(web)
    while not supervisor.stopping and not endpoint.answers():
        supervisor.tend(0.05)
        if web.process is None:
            raise CommandLineError("The web server did not start. The log above says why.")


def _environment(host: str, endpoint: Endpoint) -> dict[str, str]:
    hosts = [*variables.words("CRESCENT_ALLOWED_HOSTS"), host, *endpoint.host_names()]
    return {
        # glibc would otherwise keep the memory of a finished search or a long replay.
        "MALLOC_MMAP_THRESHOLD_": str(2**20),
        # Huge pages make a search quicker, and round each of its tables up to whole megabytes.
        **({"NUMPY_MADVISE_HUGEPAGE": "0"} if settings.LOW_MEMORY else {}),
        **os.environ,
        "CRESCENT_ALLOWED_HOSTS": ",".join(hosts),
        "CRESCENT_DATA_DIR": str(settings.DATA_DIR),
        "PYTHONUNBUFFERED": "1",
    }


def _announce(endpoint: Endpoint) -> None:
    here, *elsewhere = endpoint.urls()
    lines = [f"Crescent Solitaire is at {here} (Ctrl-C stops it)."]
    lines += [f"From other devices: {url}" for url in elsewhere]
    if settings.SITE_URL:
        lines.append(f"Public address: {settings.SITE_URL}/")
    print(*lines, f"Data folder: {settings.DATA_DIR}", sep="\n", flush=True)


def _between(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isdecimal() and len(text) < 10 and least <= int(text) <= most):
            raise argparse.ArgumentTypeError(f"must be a number from {least} to {most}, not {text[:40]!r}")
        return int(text)

    return parse
