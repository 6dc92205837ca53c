"""Games that start from inside another game, and wins that a player is shown."""

from uuid import UUID

from django.db import transaction
from django.db.models import F, Max
from django.utils import timezone

from accounts.players import lock_player
from games.models import Game, SeenWin, Status
from games.play.game_state import blank_game
from games.play.storing import insert_game, spend_new_game
from games.rules import IllegalMoveError, Record, RuleSet


def start_practice(player_id: UUID, record: Record, address: str = "") -> Game:
    """A game that starts after the record's moves and counts nowhere."""
    game = blank_game(
        player_id, record.rules, record.deal, timezone.now(), start=record.position, opening=record.moves
    )
    if game.line.position.is_won:
        raise IllegalMoveError("That position is already won. Pick an earlier move to play on from.")
    game.is_practice = True
    # So that "Try this deal again" leads back to the day's deal, whose win earns the streak.
    same_deal = Game.objects.owned_by(player_id).filter(deal=record.deal, rules=record.rules)
    game.daily_date = same_deal.aggregate(day=Max("daily_date"))["day"]
    with transaction.atomic():
        lock_player(player_id)
        spend_new_game(player_id, address, len(record.moves))
        insert_game(game)
        if record.deal:
            _count_as_hint(player_id, record.rules, record.deal)
    return game


@transaction.atomic
def note_win_shown(player_id: UUID, rules: RuleSet, number: int | None) -> None:
    """From now on this deal is a repeat for the player. A game from a position has none to mark."""
    if number is None:
        return
    lock_player(player_id)
    SeenWin.objects.get_or_create(
        player_id=player_id, rules=rules, deal=number, defaults={"at": timezone.now()}
    )
    _count_as_hint(player_id, rules, number)


def _count_as_hint(player_id: UUID, rules: RuleSet, number: int) -> None:
    """Looking ahead helps every unfinished game on the deal, by whatever route the player got there."""
    unfinished = Game.objects.owned_by(player_id).counted().filter(status=Status.PLAYING)
    unfinished.filter(rules=rules, deal=number).update(hints=F("hints") + 1)
