"""Deleting a player and everything that is theirs."""

from uuid import UUID

from django.db import transaction

from accounts.models import Player
from games.models import Game

GAMES_PER_TRANSACTION = 100


def delete_player(player_id: UUID) -> None:
    """Games go in short transactions, so that a long history never holds up other players' moves.

    The account goes last: if this is cut short, its owner can still log in and ask again.
    """
    locked_games = Game.objects.owned_by(player_id).select_for_update().values_list("pk", flat=True)
    while True:
        with transaction.atomic():
            # Under these locks no other tab can add a game, or a command, that the deletion would miss.
            player = Player.objects.select_for_update(no_key=True).filter(pk=player_id).first()
            if player is None:
                return
            batch = list(locked_games[:GAMES_PER_TRANSACTION])
            if not batch:
                player.delete()
                return
            Game.objects.filter(pk__in=batch).only("pk").delete()
