"""A sender's match with one friend: news of a result, and a rematch.

A rematch is a new deal. The player who offers it plays first, and their result becomes a challenge.
"""

from collections import Counter
from dataclasses import dataclass
from random import Random
from typing import Any
from uuid import UUID, uuid4

from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property

from games import catalogue
from games.catalogue import Level
from games.challenges.entries import IS_PLAYED
from games.models import Challenge, ChallengeEntry, Game
from games.play.game_state import blank_game
from games.play.seen import deals_seen
from games.rules import RuleSet


@dataclass(frozen=True)
class Match:
    """One entry, as the sender or the friend sees it."""

    entry: ChallengeEntry
    is_sender: bool

    @property
    def player_id(self) -> UUID:
        return self.entry.challenge.game.player_id if self.is_sender else self.entry.player_id

    @property
    def own_name(self) -> str:
        return self.entry.challenge.name if self.is_sender else self.entry.name

    @property
    def other_name(self) -> str:
        return self.entry.name if self.is_sender else self.entry.challenge.name

    @property
    def url(self) -> str:
        challenge = self.entry.challenge
        if self.is_sender:
            return reverse("send-challenge", args=[challenge.game_id], query={"with": self.entry.pk})
        return challenge.get_absolute_url()

    @cached_property
    def own_offer(self) -> Challenge | None:
        return self._offer(by_sender=self.is_sender)

    @cached_property
    def other_offer(self) -> Challenge | None:
        return self._offer(by_sender=not self.is_sender)

    @property
    def has_answered(self) -> bool:
        """Whether this player has begun the rematch that the other offers."""
        own_entries = ChallengeEntry.objects.filter(IS_PLAYED, player_id=self.player_id)
        return own_entries.filter(challenge=self.other_offer).exists()

    def mark_read(self) -> None:
        field = "sender_has_news" if self.is_sender else "friend_has_news"
        if getattr(self.entry, field):
            ChallengeEntry.objects.filter(pk=self.entry.pk).update(**{field: False})

    def start_rematch(self) -> Game:
        """This player's game of the rematch, unsaved until its first move. Asking again gives the same."""
        field = "senders_rematch" if self.is_sender else "friends_rematch"
        row = ChallengeEntry.objects.filter(pk=self.entry.pk)
        row.filter(**{field: None}).update(**{field: uuid4()})
        game_id = row.values_list(field, flat=True).get()
        if begun := Game.objects.filter(pk=game_id).first():
            return begun
        sent = self.entry.challenge.game
        rules = RuleSet(sent.rules)
        had = Counter([*deals_seen(sent.player_id, rules), *deals_seen(self.entry.player_id, rules)])
        pool = catalogue.deals(rules, Level(sent.level or Level.EASY))
        number = min(Random(game_id.int).sample(pool, len(pool)), key=had.__getitem__)
        return blank_game(self.player_id, rules, number, timezone.now(), game_id=game_id)

    def _offer(self, *, by_sender: bool) -> Challenge | None:
        game_id = self.entry.senders_rematch if by_sender else self.entry.friends_rematch
        return Challenge.objects.select_related("game").filter(game_id=game_id).first() if game_id else None


def rematch_played_by(game: Game) -> Match | None:
    entries = ChallengeEntry.objects.select_related("challenge")
    entry = entries.filter(Q(senders_rematch=game.id) | Q(friends_rematch=game.id)).first()
    return Match(entry, is_sender=entry.senders_rematch == game.id) if entry else None


def announce_result(game: Game, **kwargs: Any) -> None:
    """A game has finished: leave news for whoever waits for it."""
    if game.is_challenge:
        ChallengeEntry.objects.filter(game_id=game.id).update(sender_has_news=True)
    elif match := rematch_played_by(game):
        Challenge.objects.create(game=game, name=match.own_name)
        news = "friend_has_news" if match.is_sender else "sender_has_news"
        ChallengeEntry.objects.filter(pk=match.entry.pk).update(**{news: True})


def news_for(player_id: UUID) -> Match | None:
    """The latest match in which something has happened that the player has not looked at."""
    entries = ChallengeEntry.objects
    if entry := entries.filter(player_id=player_id, friend_has_news=True).last():
        return Match(entry, is_sender=False)
    if entry := entries.filter(challenge__game__player_id=player_id, sender_has_news=True).last():
        return Match(entry, is_sender=True)
    return None
