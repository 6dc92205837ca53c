"""Games with known turning points, and asking the coach about them as the page does."""

from collections.abc import Iterable
from datetime import UTC, datetime
from functools import cache
from html.parser import HTMLParser
from typing import Self

from django.urls import reverse

from drivers.greedy import greedy_game
from drivers.remote import AnyClient, AnyResponse
from drivers.table import Table, post
from drivers.waiting import wait_for
from games import catalogue, solver
from games.catalogue import Level
from games.coach.analysis.lines import repair_line
from games.coach.jobs import solver_state
from games.coach.worker import run_waiting_tasks, warm_up
from games.models import Heartbeat, SolverState
from games.rules import (
    Home,
    Position,
    Reshuffle,
    RuleSet,
    deal,
    legal_moves,
    parse_moves,
    play,
    positions_along,
    replay,
)

HTMX = {"HX-Request": "true"}

DEAL = 123_456_783
"""Far outside the catalogue, and easy for the solver."""
WIN = """
    a- h- p+ p- p+ b+ b+ pg p- l- l- l+ l+ m- l- h- c+ i+ i+ i+ l+ g- g- g+ n+ bi bi b+ j+ j+ ac ag kj ap a+
    oa f+ eg ie ie if ei ei ei ea ek pe p+ e+ e+ m+ m+ fi f+ f- i+ i+ i- i- i- ni cf cf ck cj ce mc mk hm hk
    h- k- k- k- k- k- kb kh kf k- e- e- r a- o+ gn aj a- j- j- r d+ g- n+ m+ i- b- d- d- d+ d- j- gf gf g- m+
    i- f- f- f- d- oj fo fb fb fb nf nc fc bf b- n+ f- f- c- j+ j+ c- j+ j+ o+ o+ c- c- j+ b+ b+ on o+ n+ n+
    g+ r h+ h+
""".split()  # noqa: SIM905
BLUNDERS = {"foundation": (97, "b-"), "reshuffle": (100, "r"), "build": (102, "fg")}
"""After so many moves of the win, a move that loses. Only a search can tell."""


def position_after(moves: Iterable[str]) -> Position:
    return replay(deal(DEAL), parse_moves(" ".join(moves)))


def blundered(kind: str = "build", more: int = 3) -> list[str]:
    """The win up to a blunder, the blunder, and a few more cards sent home."""
    played, blunder = BLUNDERS[kind]
    moves = [*WIN[:played], blunder]
    for _ in range(more):
        moves += [str(move) for move in legal_moves(position_after(moves)) if isinstance(move, Home)][:1]
    return moves


def dead_end() -> list[str]:
    """The win up to a blunder, and greedy play from there until no card can go home."""
    moves = blundered(more=0)
    return [*moves, *map(str, greedy_game(position_after(moves), seed=0))]


def easy_entry(rules: str = "standard") -> catalogue.Entry:
    entry = catalogue.lookup(RuleSet(rules), catalogue.deals(RuleSet(rules), Level.EASY)[0])
    assert entry
    return entry


@cache
def departure(entry: catalogue.Entry) -> tuple[str, ...]:
    """Moves that leave a deal's line for a position that can be won, but not by mending that line."""
    for played, before in enumerate(positions_along(deal(entry.deal, entry.rules), entry.line)):
        if played > 2 and before.reshuffles_left:
            after = play(before, Reshuffle())
            is_new = repair_line(before, entry.line[played:], after) is None
            if is_new and solver.solve(after, positions=10_000).verdict is solver.Verdict.WINNABLE:
                return tuple(map(str, [*entry.line[:played], Reshuffle()]))
    raise AssertionError(f"No early reshuffle leaves the line of deal {entry.deal}.")


def announce_worker(queue: str, state: SolverState = SolverState.READY) -> None:
    """A heartbeat that never goes stale, for a test that runs the queue's tasks itself."""
    fields = {"queue": queue, "state": state, "at": datetime(2999, 1, 1, tzinfo=UTC)}
    Heartbeat.objects.update_or_create(pk=queue, defaults=fields)


def work(queue: str) -> None:
    """Run the waiting tasks in this process, with the worker's own runner and the real solver."""
    warm_up()
    run_waiting_tasks(queue, queue)


class Answer(HTMLParser):
    """A response's words, and its elements' attributes."""

    def __init__(self, response: AnyResponse) -> None:
        super().__init__()
        self.response = response
        self.elements: list[dict[str, str | None]] = []
        self._words: list[str] = []
        self.feed(response.text)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.elements.append(dict(attrs))

    def handle_data(self, data: str) -> None:
        self._words.append(data)

    @property
    def text(self) -> str:
        return " ".join("".join(self._words).split())

    def having(self, attribute: str) -> list[dict[str, str | None]]:
        return [element for element in self.elements if attribute in element]

    def value(self, attribute: str) -> str | None:
        return next((element[attribute] for element in self.having(attribute)), None)

    @property
    def state(self) -> str | None:
        return self.value("data-hint") or self.value("data-light") or self.value("data-review")

    @property
    def move(self) -> str | None:
        return self.value("data-move")

    @property
    def way_back(self) -> str | None:
        return next((each["value"] for each in self.having("id") if each["id"] == "hint-back"), None)

    @property
    def stretches(self) -> list[tuple[str | None, int, int]]:
        return [
            (each["data-stretch"], int(each["data-from"] or ""), int(each["data-to"] or ""))
            for each in self.having("data-stretch")
        ]


class Pupil(Table):
    """A board whose player asks the coach."""

    def __init__(self, client: AnyClient, url: str = f"/deal/{DEAL}/") -> None:
        super().__init__(client, url)

    def url(self, name: str) -> str:
        return reverse(name, args=[self.state["game"]])

    def ask(self, kind: str = "hint", seq: int | None = None, htmx: bool = True) -> Answer:
        data = {**self.hidden, "seq": self.seq if seq is None else seq}
        return Answer(self.client.post(self.url(kind), data, headers=HTMX if htmx else {}, follow=True))

    def look(self, name: str = "hint") -> Answer:
        return Answer(self.client.get(self.url(name), headers=HTMX))

    def answer(self, kind: str = "hint") -> Answer:
        """Ask, and let the worker finish."""
        answer = self.ask(kind)
        if answer.having("data-may-change"):
            work("hints")
            answer = self.look(kind)
        return answer

    def press(self, name: str, **data: object) -> Answer:
        return Answer(post(self.client, self.url(name), data, follow=True))

    def reviewed(self, **data: object) -> Answer:
        self.press("review", **data)
        work("reviews")
        return self.look("review")

    def follow_hints(self) -> Self:
        """Play what the hints say until the game is won, and never come to a position twice."""
        seen = {self.state["position"]}
        while self.state["status"] == "playing":
            hint = self.answer()
            assert hint.state == "winnable", hint.text
            assert hint.move
            assert self.play(hint.move).state["position"] not in seen
            seen.add(self.state["position"])
        assert self.state["status"] == "won"
        return self


def wait_until_ready(queue: str) -> None:
    """The first run on a machine compiles the solver."""
    wait_for(lambda: solver_state(queue) is SolverState.READY, f"a {queue} worker to be ready", 600)
