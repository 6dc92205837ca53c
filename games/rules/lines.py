"""A line of play with a cursor in it: what undo, redo and restart act on."""

from dataclasses import dataclass, replace

from games.rules.commands import Action, Command, Undo
from games.rules.errors import IllegalMoveError, Phrase
from games.rules.moves import Home, Move, parse_move
from games.rules.positions import Position
from games.rules.referee import play, take_back

STEP_WIDTH = 3
"""A step is a move's notation, then the suit for a foundation move, padded with dots: `ab.`, `a+H`, `r..`.

The suit makes each step reversible, and the fixed width finds any step without reading the others.
"""

JOINED = ","


@dataclass(frozen=True, slots=True)
class Line:
    position: Position
    steps: str = ""
    """The moves played, followed by those undone that redo would play again."""
    depth: int = 0
    """How many of the steps are played."""
    opening: int = 0
    """How many of them were given at the start, as in a practice game. They cannot be undone."""
    joins: str = ""
    """A character for each step, up to the last that continues a run: `JOINED` for those that do.

    A run is the moves that one gesture played.
    """

    @property
    def undoable(self) -> int:
        return self.depth - self.opening

    @property
    def redoable(self) -> int:
        return len(self.steps) // STEP_WIDTH - self.depth

    @property
    def last_run(self) -> int:
        """How many moves it takes to undo the latest gesture."""
        played = self.joins[: self.depth].ljust(self.depth)
        return min(self.depth - len(played.rstrip(JOINED)) + 1, self.undoable)

    @property
    def next_run(self) -> int:
        """How many moves it takes to redo the next gesture."""
        following = self.joins[self.depth + 1 :]
        return min(len(following) - len(following.lstrip(JOINED)) + 1, self.redoable)

    def joined_steps(self, start: int, stop: int) -> list[int]:
        """The indexes in this range of the steps that continue a run."""
        return [index for index, mark in enumerate(self.joins[start:stop], start) if mark == JOINED]

    def moves(self) -> tuple[Move, ...]:
        """The line as it stands, from the deal."""
        return tuple(self.step(index)[0] for index in range(self.depth))

    def step(self, index: int) -> tuple[Move, str]:
        """The move at `index`, and the suit that it sent home, if any."""
        text = self.steps[index * STEP_WIDTH : (index + 1) * STEP_WIDTH].rstrip(".")
        return (parse_move(text[:2]), text[2]) if text[-1].isupper() else (parse_move(text), "")

    def after(self, command: Command, *, joined: bool = False) -> "Line":
        match command:
            case Undo(count):
                return self._undo(count)
            case Action.RESTART:
                return self._undo(self.undoable)
            case Action.REDO:
                return self._redo()
            case Action.RESIGN:
                return self
            case _:
                return self._play(command, joined)

    def _play(self, move: Move, joined: bool) -> "Line":
        position = play(self.position, move)
        steps = self.steps[: self.depth * STEP_WIDTH] + _step_text(self.position, move)
        joins = self.joins[: self.depth]
        joins = joins.ljust(self.depth) + JOINED if joined else joins.rstrip()
        return Line(position, steps, self.depth + 1, self.opening, joins)

    def _undo(self, count: int) -> "Line":
        if self.position.is_won:
            raise IllegalMoveError(Phrase("A won game is final."))
        if not self.undoable:
            raise IllegalMoveError(Phrase("There is nothing to undo."))
        if count > self.undoable:
            raise IllegalMoveError(
                Phrase(
                    "There aren't %(asked)s moves to undo, only %(most)s.", asked=count, most=self.undoable
                )
            )
        position = self.position
        for index in reversed(range(self.depth - count, self.depth)):
            position = take_back(position, *self.step(index))
        return replace(self, position=position, depth=self.depth - count)

    def _redo(self) -> "Line":
        if not self.redoable:
            raise IllegalMoveError(Phrase("There is nothing to redo."))
        move, _ = self.step(self.depth)
        return replace(self, position=play(self.position, move), depth=self.depth + 1)


def line_opening_with(start: Position, moves: tuple[Move, ...]) -> Line:
    """A line whose first moves are given."""
    position, steps = start, []
    for move in moves:
        before, position = position, play(position, move)
        steps.append(_step_text(before, move))
    return Line(position, "".join(steps), depth=len(moves), opening=len(moves))


def _step_text(before: Position, move: Move) -> str:
    suit = before.piles[move.source][-1].suit if isinstance(move, Home) else ""
    return f"{move}{suit}".ljust(STEP_WIDTH, ".")
