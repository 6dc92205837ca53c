"""Creating a guest's row, and handing a guest over to an account."""

from uuid import UUID

from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone

from accounts import limits
from accounts.models import Player, User

guest_claimed = Signal()
"""Sent once for each guest, inside the transaction that retires it, with `guest_id` and `player_id`."""


class RetiredGuestError(Exception):
    """The guest's games have moved to an account, and its token is no longer good."""


def lock_player(player_id: UUID) -> Player:
    """Before storing something new for a player: make the row if need be, and hold it until the commit."""
    player = _locked(player_id)
    if player.retired_at:
        raise RetiredGuestError
    return player


@transaction.atomic
def claim_guest(guest_id: UUID, user: User) -> None:
    guest = _locked(guest_id)
    if guest.retired_at:
        return
    guest.retired_at = timezone.now()
    guest.save(update_fields=["retired_at"])
    lock_player(user.player_id)
    limits.hand_over(guest_id, user.player_id)
    guest_claimed.send(sender=Player, guest_id=guest_id, player_id=user.player_id)


def _locked(player_id: UUID) -> Player:
    return Player.objects.select_for_update(no_key=True).get_or_create(pk=player_id)[0]
