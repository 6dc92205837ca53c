"""A hint and the light, as their templates need them."""

from dataclasses import dataclass
from functools import cached_property

from games.coach.hints import Advice
from games.coach.queue.jobs import Wait
from games.coach.words import DELAYS, NamedMove, explained, named
from games.models import Game
from games.solver import Verdict

_MESSAGES: dict[object, str] = {
    **DELAYS,
    Wait.SEARCHING: "Thinking…",
    Verdict.WINNABLE: "This position can be won.",
    Verdict.LOST: "This position is proven lost: no line wins from here.",
    Verdict.UNKNOWN: "The solver can't tell whether this position can be won.",
}


@dataclass(frozen=True)
class Hint:
    game: Game
    advice: Advice

    @property
    def state(self) -> str:
        return "thinking" if isinstance(self.advice.state, Wait) else self.advice.state.value

    @property
    def message(self) -> str:
        return _MESSAGES[self.advice.state]

    @cached_property
    def move(self) -> NamedMove | None:
        position, advice = self.game.line.position, self.advice
        if advice.line:
            return explained(position, advice.line)
        return named(position, advice.guess) if advice.guess else None

    @property
    def may_change(self) -> bool:
        return isinstance(self.advice.state, Wait) or self.advice.is_looking_back

    @property
    def has_verdict(self) -> bool:
        return isinstance(self.advice.state, Verdict)

    @property
    def light(self) -> str:
        if isinstance(self.advice.state, Wait):
            return "Checking"
        return self.state.title() if self.has_verdict else "No answer"
