"""What searches have found, by position. None of it belongs to a player, and all can be found again."""

from django.db import models

VERDICTS = [("winnable", "Winnable"), ("lost", "Lost"), ("unknown", "Unknown")]


class WinningLine(models.Model):
    """Stored once, for all the positions along it."""

    moves = models.TextField()

    def __str__(self) -> str:
        return self.moves


class Finding(models.Model):
    key = models.UUIDField(primary_key=True, help_text="A digest of the position's text.")
    verdict = models.CharField(max_length=8, choices=VERDICTS)
    line = models.ForeignKey(WinningLine, on_delete=models.CASCADE, null=True, blank=True)
    step = models.PositiveIntegerField(
        default=0, help_text="Moves of the line that come before this position."
    )
    seconds = models.FloatField(default=0, help_text="The longest search that could not decide it.")
    found_at = models.DateTimeField(auto_now=True, db_index=True)

    def __str__(self) -> str:
        return f"{self.key}: {self.verdict}"


class StoredChances(models.Model):
    """An estimate, kept apart from the findings, which are proofs."""

    key = models.UUIDField(primary_key=True, help_text="A digest of the position's text.")
    share = models.FloatField(help_text="Of its games from there, that the model player wins.")
    found_at = models.DateTimeField(auto_now=True, db_index=True)

    class Meta:
        verbose_name_plural = "stored chances"

    def __str__(self) -> str:
        return f"{self.key}: {self.share:.0%}"
