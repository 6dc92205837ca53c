"""A ticket stands in for a game that has only been looked at, so that looking stores nothing.

It is signed: the page carries it, and the first command turns it into the game's row.
"""

from datetime import date
from uuid import UUID

from django.core import signing
from django.utils import timezone

from games.models import Game
from games.play.game_state import blank_game
from games.rules import RuleSet


def issue_ticket(game: Game) -> str:
    return _signer(game.id).sign(f"{game.rules}.{game.deal}.{game.daily_date or ''}")


def redeem_ticket(ticket: str, game_id: UUID, player_id: UUID) -> Game:
    """The unsaved game that the ticket stands for. A ticket that is not for this id finds no game."""
    try:
        rules, number, day = _signer(game_id).unsign(ticket).split(".")
    except signing.BadSignature:
        raise Game.DoesNotExist from None
    if Game.objects.filter(pk=game_id).exists():
        raise Game.DoesNotExist
    daily_date = date.fromisoformat(day) if day else None
    return blank_game(
        player_id, RuleSet(rules), int(number), timezone.now(), game_id=game_id, daily_date=daily_date
    )


def _signer(game_id: UUID) -> signing.Signer:
    return signing.Signer(salt=f"ticket:{game_id}", sep="~")
