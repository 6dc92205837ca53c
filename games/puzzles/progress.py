"""How a player is doing at puzzles."""

from collections import Counter
from dataclasses import dataclass
from itertools import accumulate
from operator import sub
from typing import NamedTuple
from uuid import UUID

from django.db.models import Count

from games.models import Attempt, AttemptResult, ExerciseKind, PlayerRating
from games.puzzles.ratings import NEW_PLAYER
from games.puzzles.shipped import shipped_puzzles
from games.puzzles.themes import THEMES, themes_of

_COURSE_LENGTH = 50


@dataclass(frozen=True, slots=True)
class ThemeRecord:
    key: str
    solved: int
    failed: int

    @property
    def name(self) -> str:
        return str(THEMES[self.key])

    @property
    def tried(self) -> int:
        return self.solved + self.failed


@dataclass(frozen=True, slots=True)
class PuzzleProgress:
    """Only rated tries count."""

    rating: int
    solved: int
    failed: int
    weakest: ThemeRecord | None

    @property
    def document(self) -> dict[str, object]:
        """The keys that /stats.json adds."""
        weakest = self.weakest and self.weakest.key
        puzzles = {"solved": self.solved, "failed": self.failed, "weakest_theme": weakest}
        return {"rating": self.rating, "puzzles": puzzles}


def puzzle_progress(player_id: UUID) -> PuzzleProgress:
    rating = PlayerRating.objects.filter(pk=player_id).first()
    if rating is None:
        return PuzzleProgress(NEW_PLAYER, 0, 0, None)
    rated = Attempt.objects.filter(player_id=player_id, rating_change__isnull=False)
    solved, failed = Counter[str](), Counter[str]()
    for theme, result, count in rated.values_list("theme", "result").annotate(Count("pk")):
        (solved if result == AttemptResult.SOLVED else failed)[theme] = count
    themes = [ThemeRecord(theme, solved[theme], failed[theme]) for theme in sorted(failed)]
    # With a success and a failure added, one miss in one try does not outweigh five in six.
    weakest = max(themes, key=lambda theme: (theme.failed + 1) / (theme.tried + 2), default=None)
    return PuzzleProgress(round(rating.value), solved.total(), failed.total(), weakest)


@dataclass(frozen=True, slots=True)
class RatingCourse:
    ratings: list[int]
    """Oldest first."""

    @property
    def lowest(self) -> int:
        return min(self.ratings)

    @property
    def highest(self) -> int:
        return max(self.ratings)

    @property
    def points(self) -> str:
        """For an SVG polyline in a box of 100 by 100."""
        across, up = 100 / (len(self.ratings) - 1), 100 / max(self.highest - self.lowest, 1)
        return " ".join(
            f"{index * across:.1f},{(self.highest - rating) * up:.1f}"
            for index, rating in enumerate(self.ratings)
        )


def rating_course(player_id: UUID, rating: int) -> RatingCourse | None:
    """The latest ratings, counted back from the present one."""
    rated = Attempt.objects.filter(player_id=player_id, rating_change__isnull=False).order_by(
        "-rated_at", "-pk"
    )
    changes = [change or 0 for change in rated.values_list("rating_change", flat=True)[:_COURSE_LENGTH]]
    return RatingCourse([*accumulate(changes, sub, initial=rating)][::-1]) if changes else None


class ThemeCount(NamedTuple):
    key: str
    name: str
    solved: int
    total: int


def theme_counts(player_id: UUID) -> list[ThemeCount]:
    """How many puzzles of each theme the player has solved, at any try."""
    keys = solved_keys(player_id, ExerciseKind.PUZZLE)
    solved, total = Counter[str](), Counter[str]()
    for puzzle in shipped_puzzles().values():
        for theme in themes_of(puzzle):
            total[theme] += 1
            solved[theme] += puzzle.id in keys
    return [ThemeCount(theme, str(name), solved[theme], total[theme]) for theme, name in THEMES.items()]


def solved_keys(player_id: UUID, kind: ExerciseKind) -> set[str]:
    solved = Attempt.objects.filter(player_id=player_id, kind=kind, is_solved=True)
    return set(solved.values_list("key", flat=True))
