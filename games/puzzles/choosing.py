"""Which puzzle or mistake a player meets next."""

import random
from heapq import nsmallest
from uuid import UUID

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from games.models import Attempt, AttemptResult, ExerciseKind, PuzzleRating, Slip
from games.puzzles.ratings import rating_of
from games.puzzles.shipped import Puzzle, shipped_puzzles
from games.puzzles.themes import NEAREST_THEME

NEAREST = 20
"""The next puzzle is drawn from this many, so that players of one rating do not all meet the same."""


def next_puzzle(player_id: UUID, rules: str, theme: str = "", skip: str = "") -> Puzzle:
    """Near the player's rating, not yet tried, and on a new theme. It holds still until they try one."""
    tried = Attempt.objects.filter(player_id=player_id, kind=ExerciseKind.PUZZLE)
    history = list(tried.order_by("-played_at").values_list("key", "theme"))
    seen, recent_themes = {skip, *(key for key, _ in history)}, {each for _, each in history[:2]}
    pool = list(shipped_puzzles().values())
    # Each wish gives way if no puzzle meets it.
    pool = [puzzle for puzzle in pool if puzzle.id not in seen] or pool
    if theme:
        on_theme = [puzzle for puzzle in pool if theme in puzzle.themes]
        pool = on_theme or [puzzle for puzzle in pool if NEAREST_THEME.get(theme) in puzzle.themes] or pool
    else:
        pool = [puzzle for puzzle in pool if puzzle.themes[0] not in recent_themes] or pool
    pool = [puzzle for puzzle in pool if puzzle.position.startswith(rules)] or pool
    ratings, aim = dict(PuzzleRating.objects.values_list("pk", "value")), rating_of(player_id).value
    near = nsmallest(NEAREST, pool, lambda puzzle: abs(ratings.get(puzzle.id, puzzle.rating) - aim))
    return max(near, key=lambda puzzle: random.Random(f"{player_id}:{skip}:{puzzle.id}").random())


def mistakes_due(player_id: UUID) -> QuerySet[Slip]:
    """Slips never practised, or missed some days ago. The latest game comes first, from its costliest."""
    resting = Attempt.objects.filter(
        Q(result=AttemptResult.SOLVED) | Q(due_at__gt=timezone.now()), slip=OuterRef("pk"), counts=True
    )
    slips = Slip.objects.filter(~Exists(resting), game__player_id=player_id)
    return slips.order_by("-game__ended_at", F("after") - F("before"))
