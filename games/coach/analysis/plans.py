"""A game's own winning line. Stored lines cross and part; keeping to one stops hints from circling."""

from games.coach.analysis.played_positions import played_positions
from games.coach.analysis.verified_win import Moves, verify_win
from games.models import Game, Plan
from games.rules import format_moves, parse_moves, read_position

_LEAD_IN = 200


class HintPlan:
    def __init__(self, game: Game) -> None:
        plan = Plan.objects.filter(game_id=game.id).first()
        self.win = verify_win(read_position(plan.start), parse_moves(plan.moves)) if plan else None
        self.line: Moves | None = None
        """The rest of the plan, if the game stands on it."""
        if plan and self.win and self.win.steps.get(position := game.line.position, -1) >= plan.lead_in:
            self.line = self.win.line_from(position)


def set_plan(game: Game, line: Moves, lead_in: int = _LEAD_IN) -> None:
    """Make a line that wins from the game's position its plan."""
    played = played_positions(game.line, lead_in)
    start, moves = str(played.positions[0]), format_moves(played.moves + line)
    plan = Plan(game_id=game.id, start=start, moves=moves, lead_in=len(played.moves))
    fields = ["start", "moves", "lead_in"]
    Plan.objects.bulk_create([plan], update_conflicts=True, unique_fields=["game"], update_fields=fields)
