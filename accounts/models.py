import uuid
from typing import Any, ClassVar

from django.contrib.auth import models as auth
from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.db.models.functions import Upper
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.usernames import MAX_LENGTH, UsernameKeyField, username_key, validate_username

USERNAME_TAKEN = _("That username is taken.")


class Player(models.Model):
    """Whoever owns games: a guest, or the one behind an account.

    A guest's id travels in a signed cookie, and gets its row only when there is something to store.
    """

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)
    retired_at = models.DateTimeField(
        null=True, blank=True, help_text="When this guest's games moved to an account."
    )
    visited_at = models.DateTimeField(
        null=True, blank=True, help_text="When this guest last opened a page, to the hour."
    )

    def __str__(self) -> str:
        user = getattr(self, "user", None)
        return str(user) if user else f"Guest {self.id.hex[:8]}"


class UserManager(auth.UserManager["User"]):
    def named(self, username: str) -> models.QuerySet["User"]:
        """The user with this name, in whatever case or form it is typed."""
        return self.filter(username_key=username_key(username))

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.named(username or "").get()


class User(auth.AbstractUser):
    username = models.CharField(
        max_length=MAX_LENGTH,
        unique=True,
        validators=[validate_username],
        help_text="Letters and digits in any script, and . _ - + @",
        error_messages={"unique": USERNAME_TAKEN},
    )
    username_key = UsernameKeyField(unique=True, editable=False)
    # On this side of the relation, so that a logged-in request knows its player with no further query.
    player = models.OneToOneField(Player, on_delete=models.CASCADE, related_name="user", editable=False)
    preferences = models.JSONField(default=dict, blank=True)

    objects: ClassVar[UserManager] = UserManager()

    class Meta:
        # What allauth searches by at login.
        indexes = [
            models.Index(Upper("username"), name="user_login_name"),
            models.Index(fields=["email"], name="user_login_email"),
        ]

    def clean(self) -> None:
        super().clean()
        if User.objects.named(self.username).exclude(pk=self.pk).exists():
            raise ValidationError({"username": USERNAME_TAKEN})

    def save(self, *args: Any, **kwargs: Any) -> None:
        with transaction.atomic():
            if self.player_id is None:
                self.player = Player.objects.create()
            super().save(*args, **kwargs)


class Allowance(models.Model):
    """How much of one rate limit one player or address has spent."""

    key = models.CharField(primary_key=True, max_length=100)
    refilled_at = models.DateTimeField(db_index=True, help_text="When the allowance will be whole again.")

    def __str__(self) -> str:
        return self.key


class Installation(models.Model):
    """The one row in which the site keeps facts about itself."""

    ID = 1

    id = models.PositiveSmallIntegerField(primary_key=True, default=ID)
    key_digest = models.CharField(
        max_length=64, blank=True, help_text="Of the secret key that the data belongs to."
    )
    cleaned_at = models.DateTimeField(default=timezone.now)
    gaps = models.JSONField(default=list, help_text="Long spans with no clean-up, as pairs of Unix times.")

    def __str__(self) -> str:
        return "This site"
