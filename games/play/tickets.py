"""A ticket stands in for a game that has only been looked at, so that looking stores nothing.

It is signed: the page carries it, and the first command turns it into the game's row. It never expires, and
says when it was issued, which limits how early a game played offline can claim to have started.
"""

from datetime import UTC, date, datetime
from uuid import UUID

from django.core import signing
from django.utils import timezone

from games.models import Game
from games.play.game_state import blank_game
from games.rules import RuleSet, read_position


def issue_ticket(game: Game) -> str:
    dealt = int((game.dealt_at or game.started_at).timestamp() * 1000)
    return _signer(game.id).sign(f"{game.rules}.{game.deal or game.start}.{game.daily_date or ''}.{dealt}")


def redeem_ticket(ticket: str, game_id: UUID, player_id: UUID) -> Game:
    """The unsaved game that the ticket stands for. A ticket that is not for this id finds no game."""
    try:
        rules, origin, day, *dealt = _signer(game_id).unsign(ticket).split(".")
    except signing.BadSignature:
        raise Game.DoesNotExist from None
    if Game.objects.filter(pk=game_id).exists():
        raise Game.DoesNotExist
    daily_date = date.fromisoformat(day) if day else None
    number, start = (int(origin), None) if origin.isdigit() else (None, read_position(origin))
    game = blank_game(
        player_id, RuleSet(rules), number, timezone.now(), start=start, game_id=game_id, daily_date=daily_date
    )
    # The tickets of release 1.0.0 do not say when they were issued.
    if dealt:
        game.dealt_at = datetime.fromtimestamp(int(dealt[0]) / 1000, UTC)
    return game


def _signer(game_id: UUID) -> signing.Signer:
    return signing.Signer(salt=f"ticket:{game_id}", sep="~")
