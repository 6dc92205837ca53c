"""What the coach keeps for one game: the hints given, the line they follow, and its review."""

from dataclasses import replace

from django.db import models

from games.models.game import Game
from games.rules import Record, parse_moves


class Help(models.TextChoices):
    HINT = "hint"
    LIGHT = "light"
    OFFER = "offer"
    """A rescue was offered. That is no hint until the player takes it."""


class HintEntry(models.Model):
    """A hint, a reading of the light or an offer. Asking again before the next command adds nothing."""

    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="hint_log", db_index=False)
    seq = models.PositiveIntegerField(help_text="Commands accepted before it.")
    kind = models.CharField(max_length=5, choices=Help)
    moves = models.TextField(blank=True, default="", db_default="", help_text="Those that the hint offered.")
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["game_id", "seq", "kind"]
        verbose_name_plural = "hint entries"
        constraints = [models.UniqueConstraint(fields=["game", "seq", "kind"], name="one_hint_per_seq")]

    def __str__(self) -> str:
        return f"{self.seq}: {self.kind}"


class Plan(models.Model):
    """The one winning line that a game's hints keep to."""

    game = models.OneToOneField(Game, on_delete=models.CASCADE, primary_key=True, related_name="plan")
    start = models.CharField(max_length=255)
    moves = models.TextField()
    lead_in = models.PositiveSmallIntegerField(
        help_text="The first moves are the player's own: they prove earlier positions winnable."
    )

    def __str__(self) -> str:
        return f"Plan for {self.game_id}"


class Mistake(models.TextChoices):
    RESHUFFLE = "reshuffle", "A reshuffle"
    FOUNDATION = "foundation", "A foundation move"
    BUILD = "build", "A build"


class Review(models.Model):
    """What is estimated and proven along one line of a finished game. Positions are counted in moves."""

    game = models.OneToOneField(Game, on_delete=models.CASCADE, primary_key=True, related_name="review")
    line = models.TextField(
        blank=True, help_text="The moves reviewed, unless they are the game's final line."
    )
    finished_at = models.DateTimeField(null=True, blank=True)
    is_outdated = models.BooleanField(
        default=False,
        db_default=False,
        help_text="An earlier judge made it, so it is judged again when used.",
    )

    chances = models.JSONField(
        default=list, blank=True, help_text="From 0 to 1, for the start and after each move. An estimate."
    )
    best_move = models.PositiveIntegerField(null=True, blank=True, help_text="The one that gained most.")

    is_extended = models.BooleanField(
        default=False, help_text="The player asked for a second, longer search."
    )
    last_winnable = models.PositiveIntegerField(null=True, blank=True)
    first_lost = models.PositiveIntegerField(null=True, blank=True)
    winning_line = models.TextField(blank=True, help_text="From the last position proven winnable.")
    is_win_shown = models.BooleanField(default=False, help_text="The player chose to see the winning line.")
    # Both are set only when a move of the player's own is proven to have lost the game.
    stage = models.PositiveSmallIntegerField(null=True, blank=True, help_text="Reshuffles used before it.")
    mistake = models.CharField(max_length=10, choices=Mistake, blank=True)

    def __str__(self) -> str:
        return f"Review of {self.game_id}"

    @property
    def record(self) -> Record:
        record = self.game.record
        return replace(record, moves=parse_moves(self.line)) if self.line else record

    @property
    def length(self) -> int:
        """Of the reviewed line, in moves."""
        return len(self.line.split()) if self.line else self.game.depth

    @property
    def is_due(self) -> bool:
        return not self.finished_at or self.is_outdated

    @property
    def undecided(self) -> range:
        """The positions with no verdict. Those before them are winnable, and those after them lost."""
        first = 0 if self.last_winnable is None else self.last_winnable + 1
        return range(first, self.length + 1 if self.first_lost is None else self.first_lost)

    @property
    def is_settled(self) -> bool:
        return not self.undecided

    @property
    def can_extend(self) -> bool:
        return not (self.is_settled or self.is_extended)


class StandingSlips(models.Manager["Slip"]):
    def get_queryset(self) -> models.QuerySet["Slip"]:
        return super().get_queryset().filter(is_withdrawn=False)


class Slip(models.Model):
    """A mistake in a reviewed line: a move proven to lose, or one that two model players find costly."""

    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="slips", db_index=False)
    move = models.PositiveIntegerField(help_text="Its number in the reviewed line, from 1.")
    position = models.CharField(max_length=255, help_text="Before it.")
    played = models.CharField(max_length=3)
    better = models.TextField(help_text="One or more moves to play instead.")
    before = models.FloatField()
    after = models.FloatField()
    better_chances = models.FloatField()
    kind = models.CharField(max_length=24, help_text="A value of games.coach.analysis.slip_kinds.SlipKind.")
    is_fatal = models.BooleanField(default=False, db_default=False, help_text="Proven to have lost the game.")
    winning_line = models.TextField(
        blank=True, default="", db_default="", help_text="It begins with the better play."
    )
    is_withdrawn = models.BooleanField(
        default=False, db_default=False, help_text="A later review cleared the move. Attempts at it are kept."
    )

    objects = StandingSlips()
    with_withdrawn = models.Manager["Slip"]()

    class Meta:
        ordering = ["game_id", "move"]
        constraints = [models.UniqueConstraint(fields=["game", "move"], name="one_slip_per_move")]

    def __str__(self) -> str:
        return f"Move {self.move} of {self.game_id}"
