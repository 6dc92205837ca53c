"""What follows logging in, logging out and deleting a player."""

from functools import partial
from typing import Any

from django.contrib.admin.models import LogEntry
from django.contrib.auth import SESSION_KEY
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.contrib.contenttypes.models import ContentType
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.http import HttpRequest
from django.middleware.csrf import rotate_token

from accounts.models import Allowance, Player, User
from accounts.players import claim_guest
from accounts.visitors import Visitor

SESSIONS_PER_QUERY = 500


@receiver(user_logged_in)
def take_over_guest(request: HttpRequest, user: User, **kwargs: Any) -> None:
    visitor: Visitor | None = getattr(request, "visitor", None)
    if visitor is None:
        return
    if guest_id := visitor.presented_guest_id:
        claim_guest(guest_id, user)
        visitor.forget_guest()
    # What the account has chosen wins; the guest's choices fill the gaps.
    user.preferences = visitor.guest_preferences.to_stored() | user.preferences
    user.save(update_fields=["preferences"])
    visitor.forget_guest_preferences()


@receiver(user_logged_out)
def expire_open_pages(request: HttpRequest, **kwargs: Any) -> None:
    rotate_token(request)


@receiver(user_logged_out)
def clear_device(request: HttpRequest, **kwargs: Any) -> None:
    if visitor := getattr(request, "visitor", None):
        visitor.clear_device()


@receiver(post_delete, sender=User)
def forget_user(instance: User, **kwargs: Any) -> None:
    """Deletes what names them in tables that have no foreign key to them."""
    Player.objects.filter(pk=instance.player_id).delete()
    LogEntry.objects.filter(
        content_type=ContentType.objects.get_for_model(User), object_id=instance.pk
    ).delete()
    # After the commit, since every session has to be read, and SQLite would hold up all moves meanwhile.
    transaction.on_commit(partial(_delete_sessions, str(instance.pk)))


@receiver(post_delete, sender=Player)
def forget_player(instance: Player, **kwargs: Any) -> None:
    Allowance.objects.filter(key__endswith=f":{instance.pk}").delete()


def _delete_sessions(user_id: str) -> None:
    """A session holds the name or address that it was opened with, on every device that is logged in."""
    decode, last_key = SessionStore().decode, ""
    sessions = Session.objects.order_by("pk").values_list("pk", "session_data")
    while batch := list(sessions.filter(pk__gt=last_key)[:SESSIONS_PER_QUERY]):
        theirs = [key for key, data in batch if decode(data).get(SESSION_KEY) == user_id]
        Session.objects.filter(pk__in=theirs).delete()
        last_key = batch[-1][0]
