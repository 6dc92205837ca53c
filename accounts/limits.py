"""Rate limits that every process shares.

Each is a bucket that holds a burst and refills steadily. Its whole state is the time when it is full again.
"""

import math
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Allowance

# Translators: "s" is short for seconds.
_TOO_MANY = _("Too many requests in a short time. Try again in %(seconds)s s.")
_TOO_MANY_GAMES = _("Too many new games in a short time. Try again in %(seconds)s s.")
_REASONS = {
    "moves": _("Too many moves in a short time. Try again in %(seconds)s s."),
    "new games": _TOO_MANY_GAMES,
    "new games per address": _TOO_MANY_GAMES,
    "hints": _("Too many hints in a short time. Try again in %(seconds)s s."),
    "work": _("Very long games or large files are keeping the site busy. Try again in %(seconds)s s."),
    "busy": _("The site is very busy. Try again in %(seconds)s s."),
    "downloads": _("Other downloads are still running. Try again in %(seconds)s s."),
    "storage": _("Games from your network have used up their share of storage. Try again in %(seconds)s s."),
}
# A request may read the clock, and then wait for a lock while later requests spend.
_LONGEST_LOCK_WAIT = timedelta(seconds=30)


class RateLimitError(Exception):
    def __init__(self, name: str, wait: timedelta) -> None:
        self.retry_after = max(1, math.ceil(wait.total_seconds()))
        super().__init__(_REASONS.get(name, _TOO_MANY) % {"seconds": self.retry_after})


def spend_from(name: str, refilled_at: datetime, now: datetime, cost: float = 1) -> datetime:
    """Take `cost` from a bucket that the caller keeps, and return its new state.

    Nothing costs more than the whole bucket, or no wait would be long enough.
    """
    burst, per_second = settings.RATE_LIMITS[name]
    time_to_fill = timedelta(seconds=burst / per_second)
    if refilled_at - now > time_to_fill + _LONGEST_LOCK_WAIT:
        # Further off than a full refill: the clock was set back, or the limit was raised.
        refilled_at = now
    # Rounded down, so that a whole burst always fits.
    refilled_at = max(refilled_at, now) + timedelta(microseconds=min(cost, burst) * 10**6 // per_second)
    if (excess := refilled_at - now - time_to_fill) > timedelta():
        raise RateLimitError(name, excess)
    return refilled_at


def spend(name: str, who: object, cost: float = 1) -> None:
    """Take `cost` from the bucket that the database keeps for `who`."""
    now = timezone.now()
    with transaction.atomic():
        allowance, _created = Allowance.objects.select_for_update().get_or_create(
            key=f"{name}:{who}", defaults={"refilled_at": now}
        )
        allowance.refilled_at = spend_from(name, allowance.refilled_at, now, cost)
        allowance.save(update_fields=["refilled_at"])


def spend_storage(address: str, size: int) -> None:
    """Count `size` bytes, which the caller's transaction is about to store, against an address."""
    if address:
        spend("storage", address, size / 1000)


def hand_over(guest: object, player: object) -> None:
    """What a guest has spent becomes the account's, so that deleting the account reaches it."""
    for name in settings.RATE_LIMITS:
        if spent := Allowance.objects.filter(key=f"{name}:{guest}").first():
            key = f"{name}:{player}"
            Allowance.objects.get_or_create(key=key, defaults={"refilled_at": spent.refilled_at})
            Allowance.objects.filter(key=key, refilled_at__lt=spent.refilled_at).update(
                refilled_at=spent.refilled_at
            )
            spent.delete()
