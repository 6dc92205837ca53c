"""The Locust users of `benchmarks.load`."""

import random
import time
from collections.abc import Iterator
from http.cookiejar import Cookie
from itertools import count
from typing import Any

from locust import FastHttpUser, task

from benchmarks.tabs import HTMX, MoveForm
from drivers.vectors import WINS
from games.rules import Reshuffle, RuleSet, deal, foundation_moves, legal_moves, play

SECONDS_PER_MOVE = 2
SECONDS_PER_LOOK = 0.7
"""As often as the review's own page asks."""
MOVE = "move"
TOLD_TO_WAIT = "told to wait"
MOST_IN_A_BATCH = 200


class Visitor(FastHttpUser):
    abstract = True
    default_headers = {"Accept-Encoding": "gzip"}
    network_timeout = 10

    def patiently(self, method: str, path: str, name: str, **options: Any) -> str | None:
        """The answer's text, after any waits that the site asks for. None for an error."""
        started = time.monotonic()
        while True:
            options["context"] = {"waited_ms": 1000 * (time.monotonic() - started)}
            with self.client.request(method, path, name=name, catch_response=True, **options) as answer:
                if answer.status_code != 429:
                    return answer.text if answer.status_code == 200 else None
                answer.failure(TOLD_TO_WAIT)
                wait = int(answer.headers["Retry-After"])
            time.sleep(wait)

    def open_game(self, number: int, rules: str) -> MoveForm | None:
        page = self.patiently("GET", f"/deal/{number}/?rules={rules}", "new game")
        return MoveForm.of_new_game(page) if page else None

    def send(self, form: MoveForm, move: str, name: str) -> bool:
        board = self.patiently("POST", form.action, name, data=form.fields(move), headers=dict(HTMX))
        if board and not form.confirmed_by(board):
            raise RuntimeError("A move was answered with another board.")
        return bool(board)


class Player(Visitor):
    """Plays known wins at a steady pace. One game in five is given up early, so new games keep starting."""

    sessions: Iterator[str] = iter(())
    """Every second player takes one, and so is logged in."""
    numbers: Iterator[int] = count()
    joined = 0
    """How many have stored their backlog."""

    def context(self) -> dict[str, int]:
        return {"player": self._number}

    def on_start(self) -> None:
        self._number = number = next(self.numbers)
        self._chance = random.Random(number)
        self._due = time.monotonic()
        self._is_first_game = True
        if number % 2:
            self.client.cookiejar.set_cookie(_session_cookie(next(self.sessions)))

    @task
    def play_a_game(self) -> None:
        win = self._chance.choice(WINS)
        moves = win["moves"].split()
        if self._chance.random() < 0.2:
            moves[self._chance.randint(3, 30) :] = ["resign"]
        if not (form := self.open_game(win["deal"], win["rules"])):
            self._wait_for_turn()
            return
        if self._is_first_game:
            self._is_first_game = False
            self._catch_up(form, moves[: self._chance.randrange(min(len(moves), MOST_IN_A_BATCH))])
            Player.joined += 1
            # At a moment of their own, however long the backlog took.
            self._due = time.monotonic() + self._chance.uniform(0, SECONDS_PER_MOVE)
        for move in moves[form.seq :]:
            self._wait_for_turn()
            if not self.send(form, move, MOVE):
                return

    def _catch_up(self, form: MoveForm, moves: list[str]) -> None:
        if moves:
            data = {**form.hidden, "seq": "0", "commands": " ".join(moves)}
            self.patiently("POST", form.action, "catching up", data=data, headers=dict(HTMX))
            form.seq = len(moves)

    def _wait_for_turn(self) -> None:
        time.sleep(max(0, self._due - time.monotonic()))
        self._due = max(self._due + SECONDS_PER_MOVE, time.monotonic())


class Reviewer(Visitor):
    """Muddles through a new deal, gives up, and asks for its review. Unasked ones run in between."""

    fixed_count = 1
    _deals = count(1000)

    @task
    def review_a_game(self) -> None:
        number = next(self._deals)
        form = self.open_game(number, RuleSet.STANDARD)
        if form and all(self.send(form, move, "reviewer's move") for move in _muddle(number)):
            path = form.action.replace("/commands/", "/review/")
            self.patiently(
                "POST", path, "review", data={**form.hidden, "give_up": "1"}, allow_redirects=False
            )
            while self._is_under_way(path):
                time.sleep(SECONDS_PER_LOOK)
        time.sleep(SECONDS_PER_LOOK)

    def _is_under_way(self, path: str) -> bool:
        panel = self.patiently("GET", path, "review", headers=dict(HTMX)) or ""
        state = panel.partition('data-review="')[2].partition('"')[0]
        return state in ("queued", "searching", "warming")


def _muddle(number: int) -> Iterator[str]:
    chance, position = random.Random(number), deal(number, RuleSet.STANDARD)
    for turn in range(1, 25):
        moves = [Reshuffle()] if turn % 12 == 0 else foundation_moves(position) or legal_moves(position)
        if moves and (move := chance.choice(moves)) in legal_moves(position):
            position = play(position, move)
            yield str(move)
            time.sleep(0.1)


def _session_cookie(key: str) -> Cookie:
    return Cookie(
        0,
        "sessionid",
        key,
        None,
        False,
        "127.0.0.1",
        False,
        False,
        "/",
        True,
        False,
        None,
        True,
        None,
        None,
        {},
    )
