"""How many players a site holds, each making a move every 2 s, while their finished games are reviewed.

Locust plays real games against `crescent serve` as it runs by default, with its workers. Half of the players
are logged in. Locust, the site and the database share the machine's cores. The first stage has 200 players.
Short stages then double or halve the difference to find the most that the site holds: no error, 95% of the
moves answered within 100 ms, and at least 95% of the pace kept. Memory is the largest resident size of any
web process, read five times a second. "Review CPU" is the share of one core that the review worker used.

Each player joins by storing the first part of a game in one request, so games end from the first second on,
and are reviewed unasked. Timing starts once all have joined. One more player asks for review after review.
"Charted" is the games that got their chances in a stage, beside those that ended in it.
"""

# Locust must patch the standard library before anything else is imported.
import locust  # noqa: F401  # isort: skip

import argparse
import time
from collections import Counter
from dataclasses import dataclass
from itertools import cycle
from statistics import quantiles

from locust.env import Environment

from benchmarks.players import MOVE, SECONDS_PER_MOVE, Player, Reviewer
from benchmarks.report import against, print_table
from benchmarks.sites import DATABASES, add_database_option, populate, running_site
from drivers.servers import Site

MOST_P95_MS = 100
MOST_MEGABYTES = 150
LEAST_PACE = 0.95
ARRIVALS_PER_SECOND = 10
"""Each brings about 65 moves to store. Any faster, and a stage would time the queue that they left."""
SETTLING_SECONDS = 4


@dataclass(frozen=True, slots=True)
class Stage:
    players: int
    seconds: float
    move_ms: list[float]
    errors: Counter[str]
    megabytes: float
    review_cpu: float
    games_ended: int
    games_charted: int

    @property
    def pace(self) -> float:
        return len(self.move_ms) / (self.players * self.seconds / SECONDS_PER_MOVE)

    def percentile(self, rank: int) -> float:
        return quantiles(self.move_ms, n=100)[rank - 1] if len(self.move_ms) > 1 else float("inf")

    @property
    def is_held(self) -> bool:
        return not self.errors and self.percentile(95) <= MOST_P95_MS and self.pace >= LEAST_PACE

    def cells(self) -> dict[str, object]:
        return {
            "Players": self.players,
            "Moves": f"{len(self.move_ms):,}",
            "Pace": f"{self.pace:.0%}",
            "Median": f"{self.percentile(50):.1f} ms",
            f"p95 ≤ {MOST_P95_MS} ms": against(self.percentile(95), MOST_P95_MS, "{:.1f} ms"),
            "Errors": ", ".join(f"{count} × {what}" for what, count in self.errors.items()) or 0,
            f"Web ≤ {MOST_MEGABYTES} MB": against(self.megabytes, MOST_MEGABYTES, "{:.0f} MB"),
            "Review CPU": f"{self.review_cpu:.0%}",
            "Charted": f"{self.games_charted} of {self.games_ended}",
        }


class Crowd:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._web, (self._review_worker,) = site.processes("web"), site.processes("reviews")
        self._move_ms: list[float] = []
        self._errors: Counter[str] = Counter()
        environment = Environment(user_classes=[Player, Reviewer], host=site.url)
        environment.events.request.add_listener(self._note_answer)
        environment.events.user_error.add_listener(self._note_crash)
        self.runner = environment.create_local_runner()

    def _note_answer(self, name: str, response_time: float, exception: Exception | None, **_: object) -> None:
        if exception:
            self._errors[f"{name}: {exception}"] += 1
        elif name == MOVE:
            self._move_ms.append(response_time)

    def _note_crash(self, exception: Exception, **_: object) -> None:
        self._errors[repr(exception)] += 1

    def hold(self, players: int, seconds: float) -> Stage:
        """Times count once everyone has arrived; errors and memory count from the start."""
        self._errors = Counter()
        self.runner.start(players + Reviewer.fixed_count, ARRIVALS_PER_SECOND)
        megabytes = 0.0
        while (arrivals := self.runner.spawning_greenlet) and not arrivals.ready():
            megabytes = max(megabytes, self._watch_memory(0.2))
        megabytes = max(megabytes, self._watch_memory(SETTLING_SECONDS))
        self._move_ms = []
        ended, charted = self._count_reviews()
        started, searched = time.monotonic(), self._review_seconds()
        megabytes = max(megabytes, self._watch_memory(seconds))
        took = time.monotonic() - started
        review_cpu = (self._review_seconds() - searched) / took
        move_ms, errors = list(self._move_ms), self._errors.copy()
        ended_now, charted_now = self._count_reviews()
        reviews = ended_now - ended, charted_now - charted
        return Stage(players, took, move_ms, errors, megabytes, review_cpu, *reviews)

    def _count_reviews(self) -> tuple[int, int]:
        rows = self._site.sql("SELECT count(*), count(*) FILTER (WHERE chances <> '[]') FROM games_review")
        ((ended, charted),) = rows or []
        return ended, charted

    def _watch_memory(self, seconds: float) -> float:
        deadline, most = time.monotonic() + seconds, 0
        while time.monotonic() < deadline:
            most = max(most, *(process.memory_info().rss for process in self._web))
            time.sleep(0.2)
        return most / 1e6

    def _review_seconds(self) -> float:
        return float(sum(self._review_worker.cpu_times()[:2]))


def most_held(stages: list[Stage]) -> int:
    return max((stage.players for stage in stages if stage.is_held), default=0)


def next_size(stages: list[Stage]) -> int:
    too_many = min((stage.players for stage in stages if not stage.is_held), default=0)
    return (most_held(stages) + too_many) // 2 if too_many else 2 * most_held(stages)


def measure(database: str, players: int, seconds: int, probes: int, probe_seconds: int) -> None:
    with running_site(database, workers=True, processes=None) as site:
        Player.sessions = cycle(populate(site, accounts=2 * players))
        crowd = Crowd(site)
        try:
            stages = [crowd.hold(players, seconds)]
            for _ in range(probes):
                stages.append(crowd.hold(next_size(stages), probe_seconds))
        finally:
            crowd.runner.quit()
    rows = [stage.cells() for stage in stages]
    title = f"{DATABASES[database]}: the most players held is {most_held(stages)}"
    print_table(title, list(rows[0]), [list(row.values()) for row in rows])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_database_option(parser)
    parser.add_argument("--players", type=int, default=200, help="in the first stage")
    parser.add_argument("--seconds", type=int, default=30, help="of the first stage")
    parser.add_argument("--probes", type=int, default=4, help="further stages")
    parser.add_argument("--probe-seconds", type=int, default=10)
    args = parser.parse_args()
    for database in args.database:
        measure(database, args.players, args.seconds, args.probes, args.probe_seconds)


if __name__ == "__main__":
    main()
