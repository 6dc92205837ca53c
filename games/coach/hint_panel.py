"""A hint and the light, as their templates need them."""

import json
from dataclasses import dataclass

from django.utils.functional import cached_property

from games.coach.analysis.goals import Goal, moves_past_mistake, next_goal
from games.coach.analysis.lines import Moves
from games.coach.analysis.traps import Trap, find_trap
from games.coach.hints import Advice
from games.coach.jobs import Wait
from games.coach.knowledge import look_up_position
from games.coach.messages.cards import NamedMove, Words, named
from games.coach.messages.hints import (
    chances_text,
    explained,
    goal_words,
    light_text,
    state_text,
    wrong_move_words,
)
from games.coach.messages.mistakes import reason
from games.models import Game
from games.rules import Move, format_moves, play
from games.solver import Verdict


@dataclass(frozen=True)
class Hint:
    game: Game
    advice: Advice
    is_after_rescue: bool = False

    @property
    def state(self) -> str:
        return "thinking" if isinstance(self.advice.state, Wait) else self.advice.state.value

    @property
    def message(self) -> str:
        return state_text(self.advice.state)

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

    @cached_property
    def wrong_move(self) -> Move | None:
        """After a rescue, the move that the player made from here."""
        line = self.game.line
        return line.step(line.depth)[0] if self.is_after_rescue and self.goal and line.redoable else None

    @property
    def wrong_move_words(self) -> Words | None:
        if not self.wrong_move:
            return None
        position = self.game.line.position
        is_proven = look_up_position(play(position, self.wrong_move)).verdict is Verdict.LOST
        return wrong_move_words(position, self.wrong_move, is_proven=is_proven)

    @cached_property
    def moves(self) -> Moves:
        """Those that the page may play for the player."""
        if self.wrong_move:
            return moves_past_mistake(self.game.line.position, self.advice.line, self.wrong_move)
        if self.goal:
            return self.goal.moves
        return (self.advice.guess,) if self.advice.guess else ()

    @property
    def plan(self) -> str:
        return format_moves(self.moves)

    @cached_property
    def trap(self) -> Trap | None:
        return find_trap(self.game.line.position) if self.advice.state is Verdict.LOST else None

    @property
    def trap_marks(self) -> str:
        return json.dumps(self.trap.marks) if self.trap else ""

    @property
    def reason(self) -> Words:
        return reason(self.trap)

    @property
    def chances(self) -> str:
        return "" if self.advice.chances is None else chances_text(self.advice.chances)

    @property
    def may_change(self) -> bool:
        return isinstance(self.advice.state, Wait) or self.advice.is_looking_back

    @property
    def light(self) -> str:
        return light_text(self.advice.state)
