"""How a player is doing at puzzles. Only rated tries count."""

from collections import Counter
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Count

from games.models import Attempt, AttemptResult, PlayerRating
from games.puzzles.ratings import NEW_PLAYER
from games.puzzles.themes import THEME_NAMES


@dataclass(frozen=True, slots=True)
class ThemeRecord:
    key: str
    solved: int
    failed: int

    @property
    def name(self) -> str:
        return THEME_NAMES[self.key]

    @property
    def tried(self) -> int:
        return self.solved + self.failed


@dataclass(frozen=True, slots=True)
class PuzzleProgress:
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
