"""Making a challenge and taking it up."""

from typing import Any
from uuid import UUID, uuid4

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from accounts.players import lock_player
from games.daily.outcomes import daily_game
from games.models import Challenge, ChallengeEntry, Game
from games.play.game_state import blank_game
from games.play.storing import lock_owner, spend_new_game
from games.rules import RuleSet

MOST_PLAYERS = 100

IS_PLAYED = Exists(Game.objects.filter(pk=OuterRef("game_id")))
"""Selects the entries whose game has begun."""


class ChallengeFullError(Exception):
    pass


def can_challenge(game: Game) -> bool:
    """Only a whole game of a numbered deal gives a result to compare."""
    return game.is_over and not game.is_practice and game.deal is not None


@transaction.atomic
def send_challenge(game: Game, name: str) -> None:
    """A game has one link at most. Sending it again only changes the name."""
    lock_owner(game)
    Challenge.objects.update_or_create(game=game, defaults={"name": name})


def answering_game(challenge: Challenge, player_id: UUID, entry: ChallengeEntry | None) -> Game:
    """The player's game in this challenge, unsaved until its first move.

    A challenge made from a daily deal is answered by the player's own game of that day.
    """
    if entry and (begun := Game.objects.filter(pk=entry.game_id).first()):
        return begun
    sent = challenge.game
    if sent.daily_date:
        return daily_game(player_id, sent.daily_date)
    game_id = entry.game_id if entry else uuid4()
    return blank_game(player_id, RuleSet(sent.rules), sent.deal, timezone.now(), game_id=game_id)


@transaction.atomic
def take_up(challenge: Challenge, player_id: UUID, name: str, address: str) -> Game:
    """A player has one entry. Taking it up again only changes the name.

    Raises `Challenge.DoesNotExist`, `ChallengeFullError` and `RateLimitError`.
    """
    lock_player(player_id)
    entries = Challenge.objects.select_for_update(no_key=True).get(pk=challenge.pk).entries
    entry = entries.filter(player_id=player_id).first()
    if entry is None:
        if entries.filter(IS_PLAYED).count() >= MOST_PLAYERS:
            raise ChallengeFullError
        spend_new_game(player_id, address)
    game = answering_game(challenge, player_id, entry)
    changes: dict[str, object] = {"name": name}
    if entry is None or entry.game_id != game.id:
        changes |= {"game_id": game.id, "sender_has_news": game.is_over}
        Game.objects.filter(pk=game.id).update(is_challenge=True)
    entries.update_or_create(player_id=player_id, defaults=changes)
    return game


def enter_game(game: Game, **kwargs: Any) -> None:
    """A game is starting. A daily deal answers that day's challenges, from whichever tab it is played."""
    waiting = Q(game_id=game.id)
    if game.daily_date and not game.is_practice:
        waiting |= Q(~IS_PLAYED, challenge__game__daily_date=game.daily_date)
    entries = ChallengeEntry.objects.filter(waiting, player_id=game.player_id)
    game.is_challenge = bool(entries.update(game_id=game.id))


def challenge_answered_by(game: Game) -> Challenge | None:
    """The one taken up last, where a daily deal answers several."""
    if game.is_stored and not game.is_challenge:
        return None
    # Every new board asks, and hardly any has one, so the wide query comes second.
    found = ChallengeEntry.objects.filter(game_id=game.id).values_list("challenge_id", flat=True).last()
    if found is None:
        return None
    return (
        Challenge.objects.select_related("game").defer("game__steps", "game__joins").filter(pk=found).first()
    )


def close_entries(instance: Challenge, **kwargs: Any) -> None:
    """A challenge is being deleted. Wait for a friend who is taking it up, so that their entry goes too."""
    Challenge.objects.select_for_update().filter(pk=instance.pk).first()
    instance.entries.all().delete()


def move_guest_entries(guest_id: UUID, player_id: UUID, **kwargs: Any) -> None:
    """If the guest and the account took up one challenge, keep the account's entry once it is played."""
    guests, accounts = (ChallengeEntry.objects.filter(player_id=each) for each in (guest_id, player_id))
    accounts.filter(~IS_PLAYED, challenge__in=guests.values("challenge")).delete()
    guests.filter(challenge__in=accounts.values("challenge")).delete()
    guests.update(player_id=player_id)
    # Nobody is their own opponent.
    accounts.filter(challenge__game__player_id=player_id).delete()
