from typing import Any

from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest
from django.middleware.csrf import rotate_token

from accounts.models import User
from accounts.players import claim_guest
from accounts.visitors import Visitor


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
