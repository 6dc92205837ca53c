"""A link that invites others to a finished game's deal, and those who took it up."""

import uuid

from django.db import models
from django.urls import reverse

from accounts.models import Player
from games.models.game import Game
from games.models.sharing import new_token

NAME_LENGTH = 24


class Challenge(models.Model):
    """Revoking deletes the row with its entries. The friends keep their games."""

    game = models.OneToOneField(Game, on_delete=models.CASCADE, related_name="challenge")
    token = models.CharField(max_length=24, unique=True, default=new_token, editable=False)
    name = models.CharField(max_length=NAME_LENGTH, blank=True, help_text="As typed for this challenge.")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Challenge to {self.game}"

    def get_absolute_url(self) -> str:
        return reverse("challenge", args=[self.token])


class ChallengeEntry(models.Model):
    challenge = models.ForeignKey(Challenge, on_delete=models.CASCADE, related_name="entries", db_index=False)
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="challenge_entries")
    game_id = models.UUIDField(
        db_index=True,
        default=uuid.uuid4,
        help_text="No foreign key: the game is stored with its first move. A daily may answer several.",
    )
    friends_rematch = models.UUIDField(null=True, blank=True, unique=True, help_text="That game's id.")
    senders_rematch = models.UUIDField(null=True, blank=True, unique=True, help_text="That game's id.")
    # Each is set by the other player's result or rematch, until this one has looked.
    friend_has_news = models.BooleanField(default=False, db_default=False)
    sender_has_news = models.BooleanField(default=False, db_default=False)
    name = models.CharField(max_length=NAME_LENGTH, blank=True, help_text="As typed for this challenge.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name_plural = "challenge entries"
        constraints = [models.UniqueConstraint(fields=["challenge", "player"], name="one_entry_per_player")]

    def __str__(self) -> str:
        return f"Entry {self.pk} of challenge {self.challenge_id}"
