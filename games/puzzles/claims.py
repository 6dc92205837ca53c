"""Moving a guest's attempts and rating to their account."""

from typing import Any
from uuid import UUID

from django.db.models import Max

from games.models import Attempt, AttemptResult, PlayerRating
from games.puzzles.ratings import rate


def move_guest_attempts(guest_id: UUID, player_id: UUID, **kwargs: Any) -> None:
    """Runs inside the transaction that retires the guest. What the account had tried counts only once."""
    own = Attempt.objects.filter(player_id=player_id).values_list("kind", "key").annotate(Max("round"))
    rounds_had = {(kind, key): last + 1 for kind, key, last in own}
    guest_rating = PlayerRating.objects.filter(pk=guest_id)
    is_rated = PlayerRating.objects.filter(pk=player_id).exists()
    if not is_rated:
        guest_rating.update(player_id=player_id)
    guest_rating.delete()

    attempts = list(Attempt.objects.filter(player_id=guest_id).order_by("played_at"))
    for attempt in attempts:
        attempt.player_id = player_id
        if had := rounds_had.get((attempt.kind, attempt.key)):
            attempt.round += had
            attempt.counts, attempt.rating_change = False, None
        elif is_rated and attempt.rating_change is not None:
            solved = attempt.result == AttemptResult.SOLVED
            attempt.rating_change = rate(player_id, attempt.key, solved=solved, moves_puzzle=False)
    Attempt.objects.bulk_update(attempts, ["player", "round", "counts", "rating_change"], batch_size=200)
