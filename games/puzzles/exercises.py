"""What the board needs to know to set and judge a puzzle, a player's own mistake or a lesson."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from urllib.parse import urlencode

from django.urls import reverse

from games.coach.analysis.slip_kinds import SlipKind
from games.coach.messages.cards import move_text
from games.coach.messages.mistakes import kind_words
from games.models import ExerciseKind, Slip
from games.puzzles.shipped import Puzzle
from games.rules import Move, Position, parse_move, parse_moves, play, positions_along, read_position


@dataclass(frozen=True)
class Exercise:
    kind: ExerciseKind
    key: str
    url: str
    title: str
    goal: str
    start: Position
    line: tuple[Move, ...]
    """The known answer: a win, or for a mistake, the better play."""
    next_url: str
    next_label: str
    wrong: Mapping[Position, str] = field(default_factory=dict)
    """Positions known to be wrong, each with its reason if it has one of its own."""
    explanation: str = ""
    """Why the answer is right. Shown once it is found."""
    theme: str = ""
    slip: Slip | None = None
    query: str = ""
    """Goes with each command, so that the answer's link leads on within the theme being practised."""

    @cached_property
    def steps(self) -> dict[Position, int]:
        """For each position of the known answer, how many of its moves lead there."""
        return {position: step for step, position in enumerate(positions_along(self.start, self.line))}

    @property
    def skip_url(self) -> str:
        if self.kind is ExerciseKind.LESSON:
            return self.next_url
        return f"{self.next_url}{'&' if self.query else '?'}{urlencode({'skip': self.key})}"

    def is_solved_at(self, position: Position) -> bool:
        return position.is_won or self.steps.get(position) == len(self.line)


def puzzle_exercise(puzzle: Puzzle, theme: str = "") -> Exercise:
    start, line = read_position(puzzle.position), parse_moves(puzzle.line)
    known = list(positions_along(start, line))
    losses = (loss.split(":") for loss in puzzle.losses)
    query = f"?theme={theme}" if theme else ""
    return Exercise(
        ExerciseKind.PUZZLE,
        puzzle.id,
        reverse("puzzle", args=[puzzle.id]),
        title="Puzzle",
        goal="Bring every card home. The obvious play loses.",
        start=start,
        line=line,
        next_url=reverse("puzzles") + query,
        next_label="Next puzzle",
        wrong={play(known[int(step)], parse_move(move)): "" for step, move in losses},
        explanation=f"The tempting move was {move_text(start, parse_move(puzzle.obvious))}, which loses.",
        theme=puzzle.themes[0],
        query=query,
    )


def mistake_exercise(slip: Slip, theme: str = "") -> Exercise:
    start, kind = read_position(slip.position), SlipKind(slip.kind)
    repeated = f"It cut your estimated chances from {slip.before:.0%} to {slip.after:.0%}. "
    repeated += kind_words(kind).explanation
    query = f"?theme={theme}" if theme else ""
    return Exercise(
        ExerciseKind.MISTAKE,
        f"{slip.game_id}:{slip.move}",
        reverse("mistake", args=[slip.game_id, slip.move]),
        title=f"Your game, move {slip.move:,}",
        goal="You slipped here in one of your games. Find a better play.",
        start=start,
        line=parse_moves(slip.better),
        next_url=reverse("puzzles") + query,
        next_label="Next puzzle",
        wrong={play(start, parse_move(slip.played)): repeated},
        explanation=(
            f"That is the review’s play. It leaves estimated chances of {slip.better_chances:.0%}, against "
            f"{slip.after:.0%} after your move in the game: {move_text(start, parse_move(slip.played))}."
        ),
        theme=slip.kind,
        slip=slip,
        query=query,
    )
