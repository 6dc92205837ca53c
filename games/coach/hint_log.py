"""Counting hints. Only one that has been counted may be read."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils.translation import gettext as _

from accounts import limits as rates
from accounts.players import lock_player
from games.models import Game, Help, HintEntry
from games.play.receiving import RefusedError, StaleError
from games.play.seen import count_hint
from games.play.storing import GameRef, insert_game, lock_game, spend_new_game


def was_given(game: Game, kind: Help) -> bool:
    return not game.is_over and HintEntry.objects.filter(game=game, seq=game.seq, kind=kind).exists()


def note_moves(game: Game, moves: str) -> None:
    """A review gives no blame or praise for the moves that a hint offered."""
    HintEntry.objects.filter(game=game, seq=game.seq, kind=Help.HINT).update(moves=moves)


@transaction.atomic
def find_or_store_game(ref: GameRef, seq: int) -> Game:
    """Raises `RateLimitError`, `StaleError` and `RefusedError`."""
    game = lock_game(ref)
    rates.spend("hints", ref.player_id)
    checked(game, seq)
    if not game.is_stored:
        spend_new_game(ref.player_id, ref.address)
        insert_game(game)
    return game


def checked(game: Game, seq: int) -> Game:
    if seq != game.seq:
        raise StaleError(game, _("This game has moved on in another tab or on another device."))
    if game.is_over:
        raise RefusedError(game, _("That game has already ended."))
    return game


@contextmanager
def counting(ref: GameRef, seq: int, kind: Help) -> Iterator[Game]:
    """Log the hint and hold the game's lock. The lookup ran without it, so check the game again."""
    with transaction.atomic():
        lock_player(ref.player_id)
        game = checked(lock_game(ref), seq)
        log_once(game, kind)
        yield game


def log_once(game: Game, kind: Help) -> bool:
    """False if it was logged for this seq before. The caller holds the player's lock and the game's."""
    logged = HintEntry.objects.filter(game=game, kind=kind).order_by("-seq")
    latest = logged.values_list("seq", flat=True).first()
    if latest == game.seq:
        return False
    HintEntry.objects.create(game=game, seq=game.seq, kind=kind)
    # The light counts as one hint for the whole game.
    if kind is Help.HINT or latest is None:
        count_hint(game)
    return True
