"""Whether a site holds 400 players, each making a move every 2 s, while their finished games are reviewed.

Locust plays real games against `crescent serve` as it runs by default, with its worker. Half of the players
are logged in, and one more asks for review after review. Locust, the site and the database share the
machine's cores. Each player joins by loading the board and storing about 65 moves in one request, as after
an outage, so games end from the first second on, and are reviewed unasked.

In each run half of the players join, and settle. The other half then arrive 50 a second ("Burst"): the
moves of the first half are timed until the last backlog is stored. Once all have settled, everyone's moves
are timed ("Steady"). A player who is told to wait does so, as the board does, and the wait is timed too.

"Slowest answer" is to any one post of a move, refusals included. "Web" is the largest resident size of any
web process. "CPU a move" is all that the web processes used, divided by the moves. "Charted" is the games
that got their chances, beside those that ended.
"""

# Locust must patch the standard library before anything else is imported.
import locust  # noqa: F401  # isort: skip

import argparse
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count, cycle
from statistics import median, quantiles

import psutil
from locust.env import Environment

from benchmarks.players import MOVE, SECONDS_PER_MOVE, TOLD_TO_WAIT, Player, Reviewer
from benchmarks.report import against, print_table
from benchmarks.sites import DATABASES, add_database_option, populate, running_site
from drivers.servers import Site

MOST_P95_MS = {"Steady": 100, "Burst": 250}
MOST_MEGABYTES = 150
CALM_ARRIVALS_PER_SECOND, BURST_ARRIVALS_PER_SECOND = 20, 50
SETTLING_SECONDS = 3
LONGEST_ARRIVAL_SECONDS = 60


@dataclass(frozen=True, slots=True)
class Stage:
    name: str
    players: int
    seconds: float
    move_ms: list[float]
    slowest_answer_ms: float
    errors: Counter[str]
    told_to_wait: int
    megabytes: float
    web_seconds: float
    worker_seconds: float
    games_ended: int
    games_charted: int

    def percentile(self, rank: int) -> float:
        return quantiles(self.move_ms, n=100)[rank - 1] if len(self.move_ms) > 1 else float("inf")

    def cells(self) -> dict[str, object]:
        moves = len(self.move_ms)
        return {
            "Stage": self.name,
            "Timed": f"{self.players} for {self.seconds:.0f} s",
            "Pace": f"{moves / (self.players * self.seconds / SECONDS_PER_MOVE):.0%}",
            "Median": f"{self.percentile(50):.0f} ms",
            "p95": f"{self.percentile(95):.0f} ms",
            "Slowest answer": f"{self.slowest_answer_ms:.0f} ms",
            "Errors": ", ".join(f"{times} × {what}" for what, times in self.errors.items()) or 0,
            "Told to wait": self.told_to_wait,
            f"Web ≤ {MOST_MEGABYTES} MB": against(self.megabytes, MOST_MEGABYTES, "{:.0f}"),
            "CPU a move": f"{1000 * self.web_seconds / max(moves, 1):.1f} ms"
            if self.name == "Steady"
            else "",
            "Worker CPU": f"{self.worker_seconds / self.seconds:.0%}",
            "Charted": f"{self.games_charted} of {self.games_ended}",
        }


class Crowd:
    """One run. Errors count from its start, and each is reported with the next stage."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._web, self._worker = site.processes("web"), site.processes("reviews")
        self._moves: list[tuple[int, float]] = []
        self._errors: Counter[str] = Counter()
        self._told_to_wait, self._slowest = 0, 0.0
        Player.numbers, Player.joined = count(), 0
        environment = Environment(user_classes=[Player, Reviewer], host=site.url)
        environment.events.request.add_listener(self._note_answer)
        environment.events.user_error.add_listener(self._note_crash)
        self._runner = environment.create_local_runner()

    def run(self, players: int, seconds: float) -> list[Stage]:
        first = players // 2
        try:
            self._watch(self._arrive(first, CALM_ARRIVALS_PER_SECOND))
            self._watch(_after(SETTLING_SECONDS))
            burst = self._time("Burst", first, self._arrive(players, BURST_ARRIVALS_PER_SECOND))
            self._watch(_after(SETTLING_SECONDS))
            return [burst, self._time("Steady", players, _after(seconds))]
        finally:
            self._runner.quit()

    def _note_answer(
        self,
        name: str,
        response_time: float,
        exception: Exception | None,
        context: dict[str, int],
        **_: object,
    ) -> None:
        if name == MOVE:
            self._slowest = max(self._slowest, response_time)
        if exception and str(exception) == TOLD_TO_WAIT:
            self._told_to_wait += 1
        elif exception:
            self._errors[f"{name}: {str(exception)[-30:]}"] += 1
        elif name == MOVE:
            self._moves.append((context["player"], context["waited_ms"] + response_time))

    def _note_crash(self, exception: Exception, **_: object) -> None:
        self._errors[repr(exception)] += 1

    def _arrive(self, players: int, per_second: int) -> Callable[[], bool]:
        self._runner.start(players + Reviewer.fixed_count, per_second)
        is_late = _after(LONGEST_ARRIVAL_SECONDS)

        def have_arrived() -> bool:
            if Player.joined < players and is_late():
                self._errors[f"only {Player.joined} joined"] += 1
                return True
            return Player.joined >= players

        return have_arrived

    def _time(self, name: str, players: int, is_over: Callable[[], bool]) -> Stage:
        """The moves of the first `players` to have joined."""
        self._moves, self._told_to_wait, self._slowest = [], 0, 0.0
        ended, charted = self._count_reviews()
        started, web, worker = time.monotonic(), _cpu_seconds(self._web), _cpu_seconds(self._worker)
        megabytes = self._watch(is_over)
        move_ms = [took for player, took in self._moves if player < players]
        seconds = time.monotonic() - started
        errors, self._errors = self._errors, Counter()
        used = _cpu_seconds(self._web) - web, _cpu_seconds(self._worker) - worker
        ended_now, charted_now = self._count_reviews()
        reviews = ended_now - ended, charted_now - charted
        answers = move_ms, self._slowest, errors, self._told_to_wait
        return Stage(name, players, seconds, *answers, megabytes, *used, *reviews)

    def _count_reviews(self) -> tuple[int, int]:
        rows = self._site.sql("SELECT count(*), count(*) FILTER (WHERE chances <> '[]') FROM games_review")
        ((ended, charted),) = rows or []
        return ended, charted

    def _watch(self, is_over: Callable[[], bool]) -> float:
        """Wait, and return the most megabytes that a web process held meanwhile."""
        most = 0
        while not is_over():
            most = max(most, *(process.memory_info().rss for process in self._web))
            time.sleep(0.2)
        return most / 1e6


def _after(seconds: float) -> Callable[[], bool]:
    end = time.monotonic() + seconds
    return lambda: time.monotonic() >= end


def _cpu_seconds(processes: list[psutil.Process]) -> float:
    return sum(sum(process.cpu_times()[:2]) for process in processes)


def measure(database: str, players: int, seconds: int, runs: int) -> None:
    with running_site(database, workers=True, processes=None) as site:
        Player.sessions = cycle(populate(site, accounts=runs * players // 2))
        stages = [stage for _ in range(runs) for stage in Crowd(site).run(players, seconds)]
    rows = [stage.cells() for stage in stages]
    print_table(
        f"{DATABASES[database]}, {players} players", list(rows[0]), [list(row.values()) for row in rows]
    )
    print()
    for name, most in MOST_P95_MS.items():
        middle = median(stage.percentile(95) for stage in stages if stage.name == name)
        print(
            f"{name}: the median p95 of {runs} runs, at most {most} ms: {against(middle, most, '{:.0f} ms')}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_database_option(parser)
    parser.add_argument("--players", type=int, default=400)
    parser.add_argument("--seconds", type=int, default=20, help="of the steady stage")
    parser.add_argument("--runs", type=int, default=3)
    args = parser.parse_args()
    for database in args.database:
        measure(database, args.players, args.seconds, args.runs)


if __name__ == "__main__":
    main()
