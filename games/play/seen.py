"""What a player has seen of a deal. Every route that shows them something of it reports here.

- A game is a repeat if its player had tried the deal before, or been shown a win of it.
- Whatever they learn while a game is unfinished counts as a hint in it: a win shown, the first move of
  another game on the deal, and each hint there.
- A win is a repeat too if the deal was dealt again while it was being played.
- A rescue is a hint once its undo is stored, however late that arrives.

Whoever writes to several of a player's games takes the player's lock first, so that none can deadlock.
"""

from dataclasses import dataclass
from itertools import pairwise
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q
from django.utils import timezone

from accounts.players import lock_player
from games import catalogue
from games.models import Game, GameQuerySet, Help, HintEntry, SeenWin, Status
from games.rules import Card, Position, Record, RuleSet, Undo

GAMES_SEARCHED = 20
"""For the one that a pasted position was copied from."""
PAIRS_SHARED = 6
"""Two deals have one or two by chance, and hardly ever four. An endgame has fewer, and needs half as many."""


@dataclass(frozen=True, slots=True)
class Cost:
    """What being shown a win of a deal would do to the player's record."""

    deal: Record
    unfinished: Game | None
    """The game that would gain a hint. Without one, a first game of the deal would become a repeat."""

    @property
    def key(self) -> str:
        """Sent back with the player's agreement, which holds only for the cost that they were shown."""
        return self.unfinished.id.hex if self.unfinished else "repeat"


def is_repeat(game: Game) -> bool:
    """For a game that is about to begin."""
    if game.deal is None:
        return False
    same_cards = Q(deal=game.deal) | Q(deal=None, start=str(game.start_position))
    tried = Game.objects.owned_by(game.player_id).tried().filter(same_cards, rules=game.rules)
    return tried.exists() or has_seen_win(game.player_id, game.rules, game.deal)


def was_dealt_again(game: Game) -> bool:
    return _games_of(game.player_id, game.rules, game.deal).counted().exclude(pk=game.pk).exists()


def has_seen_win(player_id: UUID, rules: str, deal: int) -> bool:
    return SeenWin.objects.filter(player_id=player_id, rules=rules, deal=deal).exists()


def deals_seen(player_id: UUID, rules: str) -> list[int | None]:
    """A deal's number once for each game of it, and once more if a win was shown."""
    played = Game.objects.owned_by(player_id).filter(rules=rules).values_list("deal", flat=True)
    return [*played, *SeenWin.objects.filter(player_id=player_id, rules=rules).values_list("deal", flat=True)]


def cost_of_looking(player_id: UUID, record: Record) -> Cost | None:
    """None if it is paid already, or if the player's games of the deal are all over."""
    source = _deal_of(player_id, record)
    if source is None or has_seen_win(player_id, *source):
        return None
    games = _games_of(player_id, *source)
    unfinished = _unfinished(games).order_by("last_played_at").last()
    deal = Record(RuleSet(source[0]), source[1], ())
    return Cost(deal, unfinished) if unfinished or not games.tried().exists() else None


@transaction.atomic
def note_win_shown(player_id: UUID, record: Record) -> None:
    """The player sees a win from this record's start. Only the first time counts."""
    if source := _deal_of(player_id, record):
        lock_player(player_id)
        rules, deal = source
        _, is_new = SeenWin.objects.get_or_create(
            player_id=player_id, rules=rules, deal=deal, defaults={"at": timezone.now()}
        )
        if is_new:
            _add_hint(_games_of(player_id, rules, deal))


def note_first_move(game: Game) -> None:
    """Call it with no game locked, since it writes to the player's other games."""
    if game.is_practice or game.is_repeat:
        with transaction.atomic():
            lock_player(game.player_id)
            _help_other_games(game)


def count_hint(game: Game) -> None:
    """The caller holds the player's lock, and then the game's."""
    game.hints += 1
    game.save(update_fields=["hints"])
    _help_other_games(game)


@transaction.atomic
def note_rescue_offered(game: Game, undo: Undo) -> None:
    lock_player(game.player_id)
    if Game.objects.owned_by(game.player_id).filter(pk=game.pk).exists():
        game.hint_log.update_or_create(seq=game.seq, kind=Help.OFFER, defaults={"moves": str(undo)})


def note_rescues_taken(game: Game, undos: dict[int, Undo]) -> None:
    """Of these stored undos, by their seq. Call it with no game locked."""
    for offer in HintEntry.objects.filter(game=game, kind=Help.OFFER, seq__in=undos):
        if offer.moves != str(undos[offer.seq]):
            continue
        with transaction.atomic():
            lock_player(game.player_id)
            locked = Game.objects.select_for_update(no_key=True).get(pk=game.pk)
            # A hint at the dead end gives the same way back, and the one on arrival is part of the rescue.
            if not locked.hint_log.filter(kind=Help.HINT, seq__in=(offer.seq, offer.seq + 1)).exists():
                locked.hint_log.create(kind=Help.HINT, seq=offer.seq + 1)
                count_hint(locked)
            game.hints = locked.hints


def merge_players(guest_id: UUID, player_id: UUID, **kwargs: object) -> None:
    """Move a guest's games to an account, as if one player had seen all that either has."""
    guest_games, guest_wins = Game.objects.owned_by(guest_id), SeenWin.objects.filter(player_id=guest_id)
    if not (guest_games.exists() or guest_wins.exists()):
        return
    for owner, other in ((guest_id, player_id), (player_id, guest_id)):
        _add_hint(Game.objects.owned_by(owner).filter(_seen_by(other, before=False)))
    guest_games.update(player_id=player_id)
    for win in guest_wins:
        kept, _ = SeenWin.objects.get_or_create(
            player_id=player_id, rules=win.rules, deal=win.deal, defaults={"at": win.at}
        )
        SeenWin.objects.filter(pk=kept.pk, at__gt=win.at).update(at=win.at)
    guest_wins.delete()
    first_tries = Game.objects.owned_by(player_id).filter(is_repeat=False)
    first_tries.filter(_seen_by(player_id, before=True)).update(is_repeat=True)


def _seen_by(player_id: UUID, *, before: bool) -> Q:
    """Selects games whose deal this player tried or saw won: before the game began, or else after."""
    same_deal = {"player_id": player_id, "deal": OuterRef("deal"), "rules": OuterRef("rules")}
    games, wins = Game.objects.tried().filter(**same_deal), SeenWin.objects.filter(**same_deal)
    start = OuterRef("started_at")
    if before:
        return Exists(games.filter(started_at__lt=start)) | Exists(wins.filter(at__lt=start))
    return Exists(games.filter(started_at__gte=start)) | Exists(wins.filter(at__gte=start))


def _games_of(player_id: UUID, rules: str, deal: int | None) -> GameQuerySet:
    return Game.objects.owned_by(player_id).filter(rules=rules, deal=deal)


def _unfinished(games: GameQuerySet) -> GameQuerySet:
    return games.counted().filter(status=Status.PLAYING)


def _add_hint(games: GameQuerySet) -> None:
    _unfinished(games).update(hints=F("hints") + 1)


def _help_other_games(game: Game) -> None:
    if source := _deal_of(game.player_id, game.record_of(())):
        _add_hint(_games_of(game.player_id, *source).exclude(pk=game.pk))


def _deal_of(player_id: UUID, record: Record) -> tuple[str, int] | None:
    """The rules and deal that a record tells of.

    A pasted position names no deal, so it is looked for in the player's unfinished games and the catalogue.
    """
    if record.deal:
        return record.rules.value, record.deal
    games = _unfinished(Game.objects.owned_by(player_id)).order_by("-last_played_at")
    for game in games[:GAMES_SEARCHED]:
        if game.deal and _comes_from(game, record.start):
            return game.rules, game.deal
    number = catalogue.find_deal(record.start)
    return (record.rules.value, number) if number else None


def _comes_from(game: Game, pasted: Position) -> bool:
    """A move parts one pair of cards and a reshuffle sixteen, so a game's positions have many in common."""
    pairs, present = _pairs(pasted), game.line.position
    shared = pairs & (_pairs(game.start_position) | _pairs(present))
    needed = min(PAIRS_SHARED, max(len(pairs), PAIRS_SHARED) / 2)
    return len(shared) >= needed or pasted.piles == present.piles


def _pairs(position: Position) -> set[tuple[int, Card, Card]]:
    """Each card with the one that lies on it, and their pile."""
    return {(index, *pair) for index, pile in enumerate(position.piles) for pair in pairwise(pile)}
