"""What the board needs to know to set and judge a puzzle, a player's own mistake or a lesson."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from games.coach.knowledge import look_up_position
from games.coach.messages.cards import move_text
from games.models import ExerciseKind, Slip
from games.puzzles.plain_wins import decides
from games.puzzles.shipped import Puzzle
from games.rules import Move, Position, parse_move, parse_moves, play, positions_along, read_position, replay
from games.solver import Verdict
from games.ui.wording import number


@dataclass(frozen=True)
class Exercise:
    """Its words are in the active language, so it lasts for one request."""

    kind: ExerciseKind
    key: str
    url: str
    title: str
    goal: str
    start: Position
    line: tuple[Move, ...]
    """The known answer. Only a puzzle's is sure to go on to the win."""
    next_url: str
    next_label: str
    losses: Mapping[Position, str] = field(default_factory=dict)
    """Positions proven lost, each with its reason if it has one of its own."""
    explanation: str = ""
    """Shown once it is solved."""
    theme: str = ""
    slip: Slip | None = None
    query: str = ""
    """Goes with each command, so that the answer's link leads on within the theme being practised."""

    @cached_property
    def steps(self) -> dict[Position, int]:
        """For each position of the known answer, how many of its moves lead there."""
        return {position: step for step, position in enumerate(positions_along(self.start, self.line))}

    @cached_property
    def after_slip(self) -> Position | None:
        """Where the move that was played in the game leads."""
        return play(self.start, parse_move(self.slip.played)) if self.slip else None

    def is_solved_at(self, position: Position) -> bool:
        if self.kind is ExerciseKind.LESSON:
            return position.cards_home >= replay(self.start, self.line).cards_home
        if position in (self.start, self.after_slip):
            return False
        return self.steps.get(position) == len(self.line) or decides(self.start, position)


def puzzle_exercise(puzzle: Puzzle, theme: str = "") -> Exercise:
    start, line = read_position(puzzle.position), parse_moves(puzzle.line)
    known = list(positions_along(start, line))
    losses = (loss.split(":") for loss in puzzle.losses)
    query = f"?theme={theme}" if theme else ""
    tempting = move_text(start, parse_move(puzzle.obvious))
    return Exercise(
        ExerciseKind.PUZZLE,
        puzzle.id,
        reverse("puzzle", args=[puzzle.id]),
        title=_("Puzzle"),
        goal=(
            _("One or two right moves decide this game. Find them.")
            if puzzle.is_short
            else _("Find the way to win. A tempting move loses.")
        ),
        start=start,
        line=line,
        next_url=reverse("puzzles") + query,
        next_label=_("Next puzzle"),
        losses={play(known[int(step)], parse_move(move)): "" for step, move in losses},
        explanation=_("The tempting first move that loses: %(move)s.") % {"move": tempting},
        theme=puzzle.themes[0],
        query=query,
    )


def mistake_exercise(slip: Slip) -> Exercise:
    start, played, better = read_position(slip.position), parse_move(slip.played), parse_moves(slip.better)
    after = play(start, played)
    is_fatal = slip.is_fatal or look_up_position(after).verdict is Verdict.LOST
    moves = {"played": move_text(start, played), "better": move_text(start, better[0])}
    return Exercise(
        ExerciseKind.MISTAKE,
        f"{slip.game_id}:{slip.move}",
        reverse("mistake", args=[slip.game_id, slip.move]),
        title=_("Your game, move %(number)s") % {"number": number(slip.move)},
        goal=_("You made a mistake here. Find a better move."),
        start=start,
        line=better,
        next_url=reverse("mistakes"),
        next_label=_("Continue"),
        losses={after: ""} if is_fatal else {},
        explanation=_("Your move in the game: %(played)s. The review’s choice: %(better)s.") % moves,
        theme=slip.kind,
        slip=slip,
    )
