"""Moving what a guest has played to the account that they sign up for or log in to."""

from typing import Any
from uuid import UUID

from games.play.seen import merge_players


def move_guest_games(guest_id: UUID, player_id: UUID, **kwargs: Any) -> None:
    """Runs inside the transaction that retires the guest."""
    merge_players(guest_id, player_id)
