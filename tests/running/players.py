"""Players who carry on through a fault, as the board does."""

import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPException
from threading import Event

from drivers.remote import Browser, everything
from drivers.stored_games import long_line
from drivers.table import Table
from drivers.waiting import wait_for


class SteadyPlayer:
    """Sends each move until it is answered. Had an acknowledged move been lost, the next would get a 409."""

    def __init__(self, url):
        self.table = Table(Browser(url))
        self.acknowledged, self.setbacks = [], Counter()

    def play_until(self, stop):
        for move in long_line(10_000):
            wait_for(lambda move=move: self._is_acknowledged(move), f"an answer to move {self.table.seq}")
            self.acknowledged.append(move)
            if stop.is_set():
                return
            time.sleep(0.01)

    def _is_acknowledged(self, move):
        try:
            response = self.table.send(move)
        except (OSError, HTTPException):
            self.setbacks["no answer"] += 1
            return False
        if response.status_code != 200:
            assert response.status_code in (429, 503), response.status_code
            assert response.headers["Retry-After"]
            self.setbacks[response.status_code] += 1
        return response.status_code == 200


class Players:
    def __init__(self, players, runs):
        self._players, self._runs = players, runs

    @property
    def setbacks(self):
        return sum((player.setbacks for player in self._players), Counter())

    def wait_for_moves(self, count=10):
        goals = {player: len(player.acknowledged) + count for player in self._players}
        self._wait(lambda: all(len(player.acknowledged) >= goal for player, goal in goals.items()), "moves")

    def wait_for_setback(self, kind):
        self._wait(lambda: self.setbacks[kind], f"a move to get {kind}")

    def _wait(self, condition, what):
        # A player ends early only by failing, and `result` raises the cause.
        wait_for(lambda: any(run.done() and run.result() for run in self._runs) or condition(), what)


@contextmanager
def in_the_middle_of_play(site):
    """Three guests play before, through and after the block. Each acknowledged move must be stored once."""
    everyone, stop = [SteadyPlayer(site.url) for _ in range(3)], Event()
    with ThreadPoolExecutor() as pool:
        runs = [pool.submit(player.play_until, stop) for player in everyone]
        players = Players(everyone, runs)
        try:
            players.wait_for_moves()
            yield players
            players.wait_for_moves()
        finally:
            stop.set()
    for player, run in zip(everyone, runs, strict=True):
        run.result()
        assert stored_commands(player.table.client) == [player.acknowledged]
    assert "Disagreeing with their log: 0." in site.run("audit").stdout


def stored_commands(browser):
    """The log of each of the player's games."""
    return [[entry["command"] for entry in game["log"]] for game in everything(browser)["games"]]
