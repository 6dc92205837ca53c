"""Moving what a guest has played to the account that they sign up for or log in to."""

from typing import Any
from uuid import UUID

from django.db.models import Exists, OuterRef

from games.models import Game, SeenWin


def move_guest_games(guest_id: UUID, player_id: UUID, **kwargs: Any) -> None:
    """Runs inside the transaction that retires the guest."""
    guest_games, guest_seen = Game.objects.owned_by(guest_id), SeenWin.objects.filter(player_id=guest_id)
    moved = guest_games.update(player_id=player_id)
    for seen in guest_seen:
        kept, _ = SeenWin.objects.get_or_create(
            player_id=player_id, rules=seen.rules, deal=seen.deal, defaults={"at": seen.at}
        )
        SeenWin.objects.filter(pk=kept.pk, at__gt=seen.at).update(at=seen.at)
    moved += guest_seen.delete()[0]
    if moved:
        _mark_repeats(player_id)


def _mark_repeats(player_id: UUID) -> None:
    """Two histories are now one, so a deal that both hold was played twice."""
    same_deal = {"player_id": player_id, "deal": OuterRef("deal"), "rules": OuterRef("rules")}
    played = Game.objects.tried().filter(**same_deal, started_at__lt=OuterRef("started_at"))
    seen = SeenWin.objects.filter(**same_deal, at__lt=OuterRef("started_at"))
    Game.objects.owned_by(player_id).filter(Exists(played) | Exists(seen), is_repeat=False).update(
        is_repeat=True
    )
