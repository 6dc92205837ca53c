"""Making, taking up and revoking a challenge."""

from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.urls import reverse
from django.utils import timezone

from accounts.players import lock_player
from games.models import Challenge, ChallengeEntry, Game
from games.play.game_state import blank_game
from games.play.storing import lock_owner, spend_new_game
from games.play.tickets import issue_ticket
from games.rules import RuleSet

MOST_ENTRIES = 100


class ChallengeFullError(Exception):
    def __init__(self) -> None:
        super().__init__(f"This challenge is full: {MOST_ENTRIES} players have taken it up.")


def can_challenge(game: Game) -> bool:
    """Only a whole game of a numbered deal gives a result that another can be held against."""
    return game.is_over and not game.is_practice and game.deal is not None


@transaction.atomic
def send_challenge(game: Game, name: str) -> None:
    """A game has one link at most. Sending it again only changes the name."""
    lock_owner(game)
    Challenge.objects.update_or_create(game=game, defaults={"name": name})


@transaction.atomic
def take_up(challenge: Challenge, player_id: UUID, name: str, address: str) -> ChallengeEntry:
    """A player has one entry. Taking it up again only changes the name.

    Raises `Challenge.DoesNotExist`, `ChallengeFullError` and `RateLimitError`.
    """
    lock_player(player_id)
    entries = Challenge.objects.select_for_update(no_key=True).get(pk=challenge.pk).entries
    if not entries.filter(player_id=player_id).exists():
        if entries.count() >= MOST_ENTRIES:
            raise ChallengeFullError
        spend_new_game(player_id, address)
    return entries.update_or_create(player_id=player_id, defaults={"name": name})[0]


def game_of(entry: ChallengeEntry) -> Game | None:
    """None until its first move."""
    return Game.objects.filter(pk=entry.game_id).first()


def board_url(entry: ChallengeEntry) -> str:
    if game := game_of(entry):
        return game.get_absolute_url()
    sent = entry.challenge.game
    game = blank_game(entry.player_id, RuleSet(sent.rules), sent.deal, timezone.now(), game_id=entry.game_id)
    return reverse("game", args=[game.id], query={"ticket": issue_ticket(game)})


def move_guest_entries(guest_id: UUID, player_id: UUID, **kwargs: Any) -> None:
    """Where both took up one challenge, the account's entry stands if it has been played."""
    guests, accounts = (ChallengeEntry.objects.filter(player_id=each) for each in (guest_id, player_id))
    is_played = Exists(Game.objects.filter(pk=OuterRef("game_id")))
    accounts.filter(~is_played, challenge__in=guests.values("challenge")).delete()
    guests.filter(challenge__in=accounts.values("challenge")).delete()
    guests.update(player_id=player_id)
    # Nobody is their own opponent.
    accounts.filter(challenge__game__player_id=player_id).delete()
