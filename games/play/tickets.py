"""A ticket stands in for a game that has only been looked at, so that looking stores nothing.

It is signed: the page carries it, and the first command turns it into the game's row. It never expires, and
says when it was issued, which limits how early a game played offline can claim to have started.
"""

from datetime import UTC, date, datetime
from uuid import UUID

from django.core import signing
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from games.models import ChallengeEntry, Game
from games.play.game_state import blank_game
from games.rules import RuleSet, read_position


def issue_ticket(game: Game) -> str:
    dealt = int((game.dealt_at or game.started_at).timestamp() * 1000)
    return _signer(game.id).sign(f"{game.rules}.{game.deal or game.start}.{game.daily_date or ''}.{dealt}")


def board_url(game: Game) -> str:
    """An address that opens the game whether it is stored or not."""
    query = None if game.is_stored else {"ticket": issue_ticket(game)}
    return reverse("game", args=[game.id], query=query)


def redeem_ticket(ticket: str, game_id: UUID, player_id: UUID) -> Game:
    """The unsaved game that the ticket stands for. A ticket that is not for this id finds no game."""
    try:
        rules, origin, day, *dealt = _signer(game_id).unsign(ticket).split(".")
    except signing.BadSignature:
        raise Game.DoesNotExist from None
    if Game.objects.filter(pk=game_id).exists() or _is_reserved(game_id, player_id):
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


def _is_reserved(game_id: UUID, player_id: UUID) -> bool:
    """Whether the game is another player's in a challenge, where it would be played under their name."""
    a_friends = (Q(game_id=game_id) | Q(friends_rematch=game_id)) & ~Q(player_id=player_id)
    a_senders = Q(senders_rematch=game_id) & ~Q(challenge__game__player_id=player_id)
    return ChallengeEntry.objects.filter(a_friends | a_senders).exists()


def _signer(game_id: UUID) -> signing.Signer:
    return signing.Signer(salt=f"ticket:{game_id}", sep="~")
