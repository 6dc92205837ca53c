"""A hint and the light, as their templates need them."""

import json
from dataclasses import dataclass
from functools import cached_property

from games.coach.analysis.goals import Goal, next_goal
from games.coach.analysis.traps import Trap, find_trap
from games.coach.hints import Advice
from games.coach.jobs import Wait
from games.coach.messages.cards import NamedMove, Words, named
from games.coach.messages.hints import delay_text, explained, goal_words
from games.coach.messages.mistakes import NO_SHORT_REASON, reason
from games.models import Game
from games.rules import format_moves
from games.solver import Verdict

_MESSAGES: dict[object, str] = {
    Wait.SEARCHING: "Thinking…",
    Verdict.WINNABLE: "This position can be won.",
    Verdict.LOST: "This position is proven lost.",
    Verdict.UNKNOWN: "The solver can't tell whether this can be won.",
}
_NO_CHANCES = 0.01


@dataclass(frozen=True)
class Hint:
    game: Game
    advice: Advice

    @property
    def state(self) -> str:
        return "thinking" if isinstance(self.advice.state, Wait) else self.advice.state.value

    @property
    def message(self) -> str:
        return _MESSAGES.get(self.advice.state) or delay_text(self.advice.state)

    @cached_property
    def move(self) -> NamedMove | None:
        position, advice = self.game.line.position, self.advice
        if advice.line:
            return explained(position, advice.line)
        return named(position, advice.guess) if advice.guess else None

    @cached_property
    def goal(self) -> Goal | None:
        return next_goal(self.game.line.position, self.advice.line) if self.advice.line else None

    @property
    def goal_words(self) -> Words | None:
        return goal_words(self.game.line.position, self.goal) if self.goal else None

    @property
    def plan(self) -> str:
        """The moves that the page may play for the player."""
        if self.goal:
            return format_moves(self.goal.moves)
        return str(self.advice.guess or "")

    @cached_property
    def trap(self) -> Trap | None:
        return find_trap(self.game.line.position) if self.advice.state is Verdict.LOST else None

    @property
    def trap_marks(self) -> str:
        return json.dumps(self.trap.marks) if self.trap else ""

    @property
    def reason(self) -> Words:
        return reason(self.trap) if self.trap else NO_SHORT_REASON

    @property
    def percent(self) -> str:
        chances = self.advice.chances
        return "" if chances is None else "under 1%" if chances < _NO_CHANCES else f"about {chances:.0%}"

    @property
    def is_hopeless(self) -> bool:
        chances = self.advice.chances
        return self.advice.state is Verdict.LOST or (chances is not None and chances < _NO_CHANCES)

    @property
    def advises_going_back(self) -> bool:
        """Undoing many moves is the main advice only when there is nothing left to play for."""
        return self.is_hopeless and self.advice.moves_back > 0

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
