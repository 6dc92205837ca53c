"""Games that start from inside another game."""

from uuid import UUID

from django.db import transaction
from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.players import lock_player
from games.models import Game
from games.play.game_state import blank_game
from games.play.storing import insert_game, lock_owner, spend_new_game
from games.rules import IllegalMoveError, Record


def start_practice(player_id: UUID, record: Record, address: str = "", *, source: Game | None = None) -> Game:
    """A game that starts after the record's moves and counts nowhere.

    Asking again before its first command gives the same game. `source` is the player's game that the
    record came from, which must not have been erased meanwhile.
    """
    game = blank_game(
        player_id, record.rules, record.deal, timezone.now(), start=record.position, opening=record.moves
    )
    if game.line.position.is_won:
        raise IllegalMoveError(_("That position is already won."))
    game.is_practice = True
    # So that "Play this deal again" leads back to the day's deal, whose win earns the streak.
    same_deal = Game.objects.owned_by(player_id).filter(deal=record.deal, rules=record.rules)
    game.daily_date = same_deal.aggregate(day=Max("daily_date"))["day"]
    with transaction.atomic():
        if source:
            lock_owner(source)
        else:
            lock_player(player_id)
        untouched = same_deal.filter(is_practice=True, seq=0, position=game.position, steps=game.steps)
        if earlier := untouched.first():
            return earlier
        spend_new_game(player_id, address, len(record.moves))
        insert_game(game)
    return game
