"""Tries at puzzles, mistakes and lessons, and the ratings that they move. None of them is a game."""

from django.db import models

from accounts.models import Player
from games.models.coach import Slip


class ExerciseKind(models.TextChoices):
    PUZZLE = "puzzle"
    MISTAKE = "mistake"
    LESSON = "lesson"


class AttemptResult(models.TextChoices):
    SOLVED = "solved"
    FAILED = "failed"
    HELPED = "helped"


class Attempt(models.Model):
    """One round of one exercise, with all its retries."""

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="attempts", db_index=False)
    kind = models.CharField(max_length=7, choices=ExerciseKind)
    key = models.CharField(max_length=48, help_text="Names the exercise among those of its kind.")
    round = models.PositiveIntegerField(help_text="How many sittings at it came before.")
    slip = models.ForeignKey(Slip, on_delete=models.CASCADE, related_name="attempts", null=True, blank=True)
    theme = models.CharField(max_length=24, blank=True)
    counts = models.BooleanField(help_text="A first sitting, or one at a mistake that was due.")

    commands = models.TextField(blank=True, help_text="Spaces part the gestures, and commas a run's moves.")
    wrong_at = models.PositiveIntegerField(
        null=True, blank=True, help_text="The first move of the line as it stands that was judged wrong."
    )
    is_solved = models.BooleanField(default=False, help_text="In the end, whatever the first try gave.")
    is_skipped = models.BooleanField(default=False, help_text="Put aside, and not played since.")

    result = models.CharField(max_length=6, choices=AttemptResult, blank=True, help_text="Of the first try.")
    rating_change = models.IntegerField(null=True, blank=True, help_text="Empty if it was not rated.")
    rated_at = models.DateTimeField(null=True, blank=True)
    due_at = models.DateTimeField(null=True, blank=True, help_text="When a missed mistake comes back.")
    played_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "kind", "key", "round"], name="one_attempt_per_round")
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.key}, round {self.round}"


class Rating(models.Model):
    value = models.FloatField()
    deviation = models.FloatField(help_text="How unsure the value is.")

    class Meta:
        abstract = True


class PlayerRating(Rating):
    player = models.OneToOneField(Player, on_delete=models.CASCADE, primary_key=True, related_name="rating")

    def __str__(self) -> str:
        return f"{self.player_id}: {self.value:.0f}"


class PuzzleRating(Rating):
    """Takes the place of a puzzle's first rating once a player has tried it."""

    puzzle_id = models.CharField(primary_key=True, max_length=10)

    def __str__(self) -> str:
        return f"{self.puzzle_id}: {self.value:.0f}"
