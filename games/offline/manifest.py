"""What a device caches in order to play without a connection. Listing it stores nothing."""

import re
from collections.abc import Sequence
from dataclasses import asdict
from datetime import timedelta
from functools import cache
from hashlib import sha256
from pathlib import Path
from uuid import UUID

from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone, translation

from accounts.models import User
from accounts.preferences import Preferences
from accounts.visitors import Visitor
from games.catalogue import SLOPE, Level, gentle_steps
from games.daily.outcomes import daily_game
from games.models import Game, Status
from games.play.dealing import STEPS_AFTER_LOSS, STEPS_AFTER_WIN, slope_step, spare_deals
from games.play.game_state import blank_game
from games.play.tickets import board_url
from games.rules import RuleSet

UNFINISHED_GAMES = 5
SPARE_DEALS = 5
MAX_PLAYERS = 20

_STEPS_AFTER = {Status.WON: STEPS_AFTER_WIN, Status.GIVEN_UP: STEPS_AFTER_LOSS}
_OWN_FILES = ("games/", "site/", "django_htmx/htmx-2.min.js")
_TABLES = "site/tables/"
_NOT_ON_A_BOARD = ["*.txt", "*.png", "*.jpg", "games/history/*", "games/replay/*"]


def manifest_for(visitor: Visitor, held_version: str, held_deals: int) -> dict[str, object]:
    """The version changes with whatever a cached page depends on. A device that has it is only topped up."""
    player_id, preferences, today = visitor.player_id, visitor.preferences, timezone.localdate()
    step = slope_step(player_id, RuleSet(preferences.rules), preferences.level)
    depends_on = f"{release()} {player_id} {preferences} {translation.get_language()} {today} {step}"
    version = sha256(depends_on.encode()).hexdigest()[:16]
    owned = Game.objects.owned_by(player_id)
    games = list(owned.filter(status=Status.PLAYING).order_by("-last_played_at")[:UNFINISHED_GAMES])
    deals = []
    # A visitor who only looks gets no more than the board that they have open.
    if games or owned.exists():
        # Tomorrow's too, since the device may have no signal in the morning.
        games += [daily_game(player_id, day) for day in (today, today + timedelta(days=1))]
        deals = _spare_games(visitor, SPARE_DEALS - held_deals if version == held_version else SPARE_DEALS)
    return {
        "version": version,
        "release": release(),
        "player": player_id.hex,
        "is_member": visitor.user is not None,
        "preferences": asdict(preferences),
        "slope": None if step is None else {"step": step, "last": len(SLOPE) - 1, "after": _STEPS_AFTER},
        "files": [] if version == held_version else [static(name) for name in _files_for(preferences)],
        "fallback": reverse("offline"),
        "games": [saved_game(game) for game in games],
        "deals": [saved_game(game) for game in deals],
    }


def saved_game(game: Game) -> dict[str, object]:
    """A game as offline/saved.js lists it."""
    moves_on_slope = game.level == Level.GENTLE and not (game.is_practice or game.is_repeat)
    return {
        "id": str(game.id),
        "page": board_url(game),
        "status": game.status if game.is_stored else "new",
        "seq": game.seq,
        "deal": game.deal,
        "step": gentle_steps(RuleSet(game.rules)).get(game.deal or 0) if moves_on_slope else None,
        "day": str(game.daily_date) if game.daily_date and not game.is_practice else "",
    }


def gone_players(player_ids: Sequence[str]) -> list[str]:
    """Those of these that have no account, and so can never log in to send their moves."""
    asked = [text for text in player_ids[:MAX_PLAYERS] if re.fullmatch("[0-9a-f]{32}", text)]
    members = set(User.objects.filter(player_id__in=asked).values_list("player_id", flat=True))
    return [text for text in asked if UUID(text) not in members]


def _spare_games(visitor: Visitor, count: int) -> list[Game]:
    player_id, rules = visitor.player_id, RuleSet(visitor.preferences.rules)
    numbers = spare_deals(player_id, rules, visitor.preferences.level, max(count, 0))
    return [blank_game(player_id, rules, number, timezone.now()) for number in numbers]


def _files_for(preferences: Preferences) -> list[str]:
    """Of the felts and decks, only those that the player has chosen."""
    chosen = (f"{_TABLES}{preferences.felt}.", f"{_TABLES}{preferences.deck}")
    return [name for name in _files() if not name.startswith(_TABLES) or name.startswith(chosen)]


@cache
def release() -> str:
    """Changes with any cached file."""
    return sha256(b"".join(path.read_bytes() for path in _files().values())).hexdigest()


@cache
def _files() -> dict[str, Path]:
    found = {
        Path(name).as_posix(): Path(storage.path(name))
        for finder in finders.get_finders()
        for name, storage in finder.list(_NOT_ON_A_BOARD)
    }
    return {name: found[name] for name in sorted(found) if name.startswith(_OWN_FILES)}
