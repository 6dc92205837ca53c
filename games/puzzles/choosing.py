"""Which puzzle or mistake a player meets next."""

import random
from collections.abc import Callable
from heapq import nsmallest
from uuid import UUID

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from games.models import Attempt, AttemptResult, ExerciseKind, PuzzleRating, Slip
from games.puzzles.ratings import rating_of
from games.puzzles.shipped import Puzzle, shipped_puzzles
from games.puzzles.themes import themes_of

NEAREST = 20
"""The next puzzle is drawn from this many, so that players of one rating do not all meet the same."""
SHORT_AT_FIRST = 5
"""A newcomer's first puzzles are short ones."""
COMFORTABLE_LENGTH = 12
"""Puzzles that take more moves come last."""


def unfinished_key(player_id: UUID, kind: ExerciseKind) -> str | None:
    """The exercise that the player last touched, unless they solved it or skipped it."""
    latest = Attempt.objects.filter(player_id=player_id, kind=kind).order_by("-played_at").first()
    return latest.key if latest and not (latest.is_solved or latest.is_skipped) else None


def unfinished_puzzle(player_id: UUID, theme: str = "") -> Puzzle | None:
    puzzle = shipped_puzzles().get(unfinished_key(player_id, ExerciseKind.PUZZLE) or "")
    return puzzle if puzzle and theme in ("", *themes_of(puzzle)) else None


def next_puzzle(player_id: UUID, rules: str, theme: str = "") -> Puzzle:
    """Near the player's rating, and new to them. It stays the same until they try one or skip one."""
    tried = Attempt.objects.filter(player_id=player_id, kind=ExerciseKind.PUZZLE)
    history = list(tried.order_by("-played_at").values_list("key", "theme"))
    seen, recent_themes = {key for key, _ in history}, {each for _, each in history[:2]}
    conditions: list[Callable[[Puzzle], bool]] = [
        lambda puzzle: not theme or theme in themes_of(puzzle),
        lambda puzzle: puzzle.id not in seen,
        lambda puzzle: puzzle.position.startswith(rules),
        lambda puzzle: puzzle.length <= COMFORTABLE_LENGTH,
        lambda puzzle: puzzle.is_short or len(seen) >= SHORT_AT_FIRST,
        lambda puzzle: puzzle.themes[0] not in recent_themes,
    ]
    pool = list(shipped_puzzles().values())
    for condition in conditions:
        # Skip a condition that no puzzle meets.
        pool = list(filter(condition, pool)) or pool
    ratings, aim = dict(PuzzleRating.objects.values_list("pk", "value")), rating_of(player_id).value
    near = nsmallest(NEAREST, pool, lambda puzzle: abs(ratings.get(puzzle.id, puzzle.rating) - aim))
    return random.Random(f"{player_id}:{history[:1]}").choice(near)


def mistakes_due(player_id: UUID) -> QuerySet[Slip]:
    """Those not yet solved or skipped, and those missed some days ago. One that is begun comes first."""
    attempts = Attempt.objects.filter(slip=OuterRef("pk"))
    done_for_now = Q(result=AttemptResult.SOLVED) | Q(is_solved=True, due_at__gt=timezone.now())
    resting = attempts.filter(Q(is_skipped=True) | Q(done_for_now, counts=True))
    slips = Slip.objects.filter(~Exists(resting), game__player_id=player_id)
    return slips.order_by(
        Exists(attempts.filter(is_solved=False)).desc(), "-game__ended_at", F("after") - F("before")
    )
