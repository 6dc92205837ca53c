"""Whether one visitor with a game of 100,000 moves can hold up another player's moves.

The visitor sends a wave of requests at once, waits for the answers, and sends the next wave. Each wave comes
from a new address, so no limit has run low and the site does all the work that it ever would. Paused exports
are begun and never read. Meanwhile another player moves every 50 ms. There is one web process, which is
the worst case, since both must share it.
"""

import argparse
import socket
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import chain, count, cycle
from statistics import quantiles

from benchmarks.report import against, print_table
from benchmarks.sites import DATABASES, add_database_option, running_site
from benchmarks.tabs import Tab, open_browser
from drivers.remote import Browser
from drivers.servers import Site

MOST_MILLISECONDS = 100
MOVES = 100_000
OPENING, TO_AND_FRO = ["g+", "ie", "i-", "e-", "e-"], ["ld", "dl"]
# Thirty more copies make an export of 9 MB, which no socket's buffer holds.
SET_UP = f"""
from uuid import uuid4
game = Game.objects.get()
Review.objects.update_or_create(game=game, defaults={{"last_winnable": {MOVES}, "winning_line": "r"}})
for _ in range(30):
    game.pk = uuid4()
    game.save(force_insert=True)
"""


class Visitor:
    def __init__(self, site: Site) -> None:
        self.site, self._waves, self._first = site, count(1), Browser(site.url)
        self._first.get("/accounts/login/")
        self._first.get("/")
        self._form = {"csrfmiddlewaretoken": self._first.cookies["csrftoken"].value}
        moves = (OPENING + TO_AND_FRO * (MOVES // 2))[:MOVES]
        self._practice = {**self._form, "rules": "standard", "deal": "1", "moves": " ".join(moves)}
        self._game = self._first.post("/games/practice/", self._practice).headers["Location"]
        site.run("shell", "--command", SET_UP)

    def troubles(self, paused: ExitStack) -> dict[str, Callable[[], list[int]]]:
        def post(path: str, fields: dict[str, str]) -> Callable[[Browser], int]:
            return lambda browser: browser.post(path, fields).status_code

        return {
            "nothing": list,
            "24 replays": lambda: self._wave(24, lambda one: one.get(f"{self._game}replay/").status_code),
            "8 times “Try again”": lambda: self._wave(8, post(f"{self._game}review/again/", self._form)),
            "8 practice games": lambda: self._wave(8, post("/games/practice/", self._practice)),
            "8 paused exports": lambda: self._pause_exports(8, paused),
        }

    def _address(self) -> str:
        return f"198.51.100.{next(self._waves) % 250}"

    def _wave(self, size: int, send: Callable[[Browser], int]) -> list[int]:
        browser = Browser(self.site.url, {"X-Forwarded-For": self._address()})
        browser.cookies.update(self._first.cookies)
        with ThreadPoolExecutor(size) as pool:
            return list(pool.map(send, [browser] * size))

    def _pause_exports(self, size: int, paused: ExitStack) -> list[int]:
        request = (
            f"GET /data/everything.json HTTP/1.1\r\nHost: localhost\r\nX-Forwarded-For: {self._address()}\r\n"
            f"Cookie: guest={self._first.cookies['guest'].coded_value}\r\n\r\n"
        )
        address = ("127.0.0.1", self.site.port)
        clients = [paused.enter_context(socket.create_connection(address, timeout=60)) for _ in range(size)]
        for client in clients:
            client.sendall(request.encode())
        statuses = [int(client.recv(12).split()[1]) for client in clients]
        time.sleep(1)
        return statuses


def keep_up(trouble: Callable[[], list[int]], seconds: float) -> Counter[int]:
    statuses: Counter[int] = Counter()
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        statuses.update(trouble())
        time.sleep(0.05)
    return statuses


def measure(site: Site, seconds: float) -> Iterator[list[object]]:
    visitor, tab = Visitor(site), Tab(open_browser(site.url))
    moves = chain(OPENING, cycle(TO_AND_FRO))
    with ExitStack() as paused, ThreadPoolExecutor() as pool:
        for name, trouble in visitor.troubles(paused).items():
            waves, times = pool.submit(keep_up, trouble, seconds), []
            while not waves.done():
                times.append(tab.send(next(moves)) * 1000)
                time.sleep(0.05)
            statuses = waves.result()
            if not statuses.keys() <= {200, 302, 429}:
                raise RuntimeError(f"{name} got the answers {statuses}.")
            cuts = quantiles(times, n=20, method="inclusive")
            slow = against(cuts[-1], MOST_MILLISECONDS, "{:.0f} ms")
            served = f"{statuses.total() - statuses[429]} of {statuses.total()}"
            yield [name, served, len(times), f"{cuts[9]:.0f} ms", slow, f"{max(times):.0f} ms"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_database_option(parser)
    parser.add_argument("--seconds", type=float, default=6, help="of each kind of trouble")
    args = parser.parse_args()
    heads = ["During", "Served", "Moves", "Median", f"95th percentile ≤ {MOST_MILLISECONDS} ms", "Slowest"]
    for database in args.database:
        with running_site(database, env={"CRESCENT_PROXIES": "1"}) as site:
            rows = list(measure(site, args.seconds))
        print_table(f"{DATABASES[database]}: another player's moves", heads, rows)


if __name__ == "__main__":
    main()
