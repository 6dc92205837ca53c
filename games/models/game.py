"""A game and its log. The log is the truth; the row is what the log adds up to."""

import uuid

from django.db import models
from django.db.models.functions import Length
from django.urls import reverse
from django.utils.formats import number_format
from django.utils.translation import gettext, pgettext_lazy

from accounts.models import Player
from games.rules import (
    STARTING_CARDS_HOME,
    STEP_WIDTH,
    Line,
    Move,
    Position,
    Record,
    RuleSet,
    gentle_number,
    read_position,
)

RULE_SETS = [
    (RuleSet.STANDARD.value, pgettext_lazy("rule set", "Standard")),
    (RuleSet.CLASSIC.value, pgettext_lazy("rule set", "Classic")),
]
LEVELS = [
    ("gentle", pgettext_lazy("level", "Gentle")),
    ("easy", pgettext_lazy("level", "Easy")),
    ("medium", pgettext_lazy("level", "Medium")),
    ("hard", pgettext_lazy("level", "Hard")),
]


def deal_name(deal: int | None) -> str:
    """What players call a deal. It is a label: in a sentence, its grammar would not translate."""
    if not deal:
        return gettext("Custom position")
    if place := gentle_number(deal):
        return gettext("Gentle deal %(number)s") % {"number": number_format(place, force_grouping=True)}
    return gettext("Deal %(number)s") % {"number": number_format(deal, force_grouping=True)}


class Status(models.TextChoices):
    """The labels are for the admin and for records, which stay English."""

    PLAYING = "playing", "In progress"
    WON = "won", "Won"
    GIVEN_UP = "given-up", "Given up"


class GameQuerySet(models.QuerySet["Game"]):
    def owned_by(self, player_id: uuid.UUID) -> "GameQuerySet":
        return self.filter(player_id=player_id)

    def counted(self) -> "GameQuerySet":
        """The games that statistics see."""
        return self.filter(is_practice=False)

    def finished(self) -> "GameQuerySet":
        """Naming both outcomes lets the database read them in order from `game_outcomes`."""
        return self.filter(status__in=(Status.WON, Status.GIVEN_UP))

    def tried(self) -> "GameQuerySet":
        """The games that make a later one on their deal a repeat. See `Game.is_untried`."""
        untried = models.Q(is_practice=True, hints=0, step_text=models.F("opening") * STEP_WIDTH)
        return self.alias(step_text=Length("steps")).exclude(untried)


class Game(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="games", db_index=False)
    rules = models.CharField(max_length=8, choices=RULE_SETS)
    deal = models.PositiveIntegerField(null=True, blank=True, help_text="Empty for a game from a position.")
    start = models.CharField(
        max_length=255, blank=True, default="", db_default="", help_text="That position. Empty for a deal."
    )
    level = models.CharField(
        max_length=6, choices=LEVELS, blank=True, help_text="Empty outside the catalogue."
    )
    daily_date = models.DateField(null=True, blank=True, help_text="The day whose daily deal this is.")
    won_on_the_day = models.BooleanField(
        default=False, help_text="A daily deal won before midnight, where the player was at the time."
    )
    is_practice = models.BooleanField(default=False)
    is_repeat = models.BooleanField(default=False)
    is_challenge = models.BooleanField(
        default=False, db_default=False, help_text="It answers one. Other games' boards need not look."
    )
    hints = models.PositiveIntegerField(default=0)

    status = models.CharField(max_length=8, choices=Status, default=Status.PLAYING)
    dealt_at = models.DateTimeField(
        null=True, blank=True, help_text="When the cards were first sent out. No play is believed before it."
    )
    started_at = models.DateTimeField()
    last_played_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True, blank=True)
    elapsed_ms = models.PositiveBigIntegerField(default=0)
    is_timed = models.BooleanField(
        default=True,
        db_default=True,
        help_text="Off if the time was cut short, or no hand could reach it. It then sets no record.",
    )

    # Where play stands, so that a move never reads the log.
    seq = models.PositiveIntegerField(default=0, help_text="Commands accepted so far.")
    last_command = models.CharField(max_length=16, blank=True)
    position = models.CharField(max_length=255)
    steps = models.TextField(blank=True)
    joins = models.TextField(blank=True, db_default="", default="", help_text="Which steps continue a run.")
    depth = models.PositiveIntegerField(default=0)
    opening = models.PositiveIntegerField(default=0)
    reshuffle_marks = models.JSONField(
        default=list,
        blank=True,
        help_text="For each reshuffle in the line: cards home, and whether one could go.",
    )
    moves_refilled_at = models.DateTimeField(help_text="State of this game's rate limit.")

    undos = models.PositiveIntegerField(
        default=0, help_text="Undo commands, however many moves each took back."
    )
    restarts = models.PositiveIntegerField(default=0)
    reshuffles_undone = models.PositiveIntegerField(default=0)

    # The best line: the one that got most cards home, and of equals, the one stood on last.
    cards_home = models.PositiveSmallIntegerField(default=STARTING_CARDS_HOME)
    moves = models.PositiveIntegerField(default=0)
    reshuffles_used = models.PositiveSmallIntegerField(default=0)
    home_at_reshuffle_1 = models.PositiveSmallIntegerField(null=True, blank=True)
    home_at_reshuffle_2 = models.PositiveSmallIntegerField(null=True, blank=True)
    home_at_reshuffle_3 = models.PositiveSmallIntegerField(null=True, blank=True)
    hasty_reshuffles = models.PositiveSmallIntegerField(
        default=0, help_text="Reshuffles spent while a foundation move was there to play."
    )

    objects = GameQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["player", "-started_at"], name="game_history"),
            models.Index(fields=["player", "deal", "rules"], name="game_repeats"),
            models.Index(fields=["player", "status", "ended_at"], name="game_outcomes"),
            models.Index(
                fields=["daily_date"], name="game_daily", condition=models.Q(daily_date__isnull=False)
            ),
        ]

    def __str__(self) -> str:
        return f"{self.title} ({self.rules})"

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.id])

    @property
    def is_stored(self) -> bool:
        """False for a deal that has only been looked at."""
        return not self._state.adding

    @property
    def is_over(self) -> bool:
        return self.status != Status.PLAYING

    @property
    def is_untried(self) -> bool:
        """A game with no move and no hint has shown its player nothing of the deal."""
        return not self.hints and len(self.steps) == self.opening * STEP_WIDTH

    @property
    def is_clean_win(self) -> bool:
        helped = self.is_practice or self.is_repeat or self.undos or self.restarts or self.hints
        return self.status == Status.WON and not helped

    @property
    def line(self) -> Line:
        return Line(read_position(self.position), self.steps, self.depth, self.opening, self.joins)

    @line.setter
    def line(self, line: Line) -> None:
        self.position = str(line.position)
        self.steps, self.depth, self.opening, self.joins = line.steps, line.depth, line.opening, line.joins

    @property
    def record(self) -> Record:
        return self.record_of(self.line.moves())

    def record_of(self, moves: tuple[Move, ...]) -> Record:
        """These moves, played from this game's start."""
        position = read_position(self.start) if self.start else None
        return Record(RuleSet(self.rules), self.deal, moves, position)

    @property
    def start_position(self) -> Position:
        return self.record_of(()).start

    @property
    def title(self) -> str:
        return deal_name(self.deal)


class LogEntry(models.Model):
    """One accepted command. Entries are only ever added."""

    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="log", db_index=False)
    seq = models.PositiveIntegerField(help_text="0 for a game's first command.")
    command = models.CharField(max_length=16)
    at = models.DateTimeField()
    time_ms = models.PositiveBigIntegerField(
        null=True, blank=True, help_text="The game's play time so far. Empty if the sender reported none."
    )
    joined = models.BooleanField(
        default=False, db_default=False, help_text="Whether this move continues the run of the one before."
    )

    class Meta:
        ordering = ["game_id", "seq"]
        verbose_name_plural = "log entries"
        constraints = [models.UniqueConstraint(fields=["game", "seq"], name="one_command_per_seq")]

    def __str__(self) -> str:
        return f"{self.seq}: {self.command}"


class SeenWin(models.Model):
    """The player has been shown a win for this deal, so any later game on it is a repeat."""

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="seen_wins", db_index=False)
    rules = models.CharField(max_length=8, choices=RULE_SETS)
    deal = models.PositiveIntegerField()
    at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "deal", "rules"], name="one_seen_win_per_deal")
        ]

    def __str__(self) -> str:
        return f"A win of deal {self.deal:,} ({self.rules})"
