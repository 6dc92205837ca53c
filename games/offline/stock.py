"""What a device caches in order to play without a connection. Listing it stores nothing."""

from datetime import timedelta
from functools import cache
from hashlib import sha256
from pathlib import Path

from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone

from accounts.visitors import Visitor
from games.daily.outcomes import daily_game
from games.models import Game
from games.play.dealing import spare_deals
from games.play.game_state import blank_game
from games.play.tickets import issue_ticket
from games.rules import RuleSet

SPARE_DEALS = 5

_OWN_FILES = ("games/", "site/", "django_htmx/htmx-2.min.js")
_NOT_ON_A_BOARD = ["*.txt", "*.png", "*.jpg", "games/history/*", "games/replay/*"]


def stock_for(visitor: Visitor, held_edition: str, held_deals: int) -> dict[str, object]:
    """Each board is given by an address with a ticket. A device that has this edition is only topped up."""
    player_id, preferences, now = visitor.player_id, visitor.preferences, timezone.now()
    rules, today = RuleSet(preferences.rules), timezone.localdate()
    edition = sha256(f"{release()} {player_id} {preferences} {today}".encode()).hexdigest()[:16]
    wanted = SPARE_DEALS - held_deals if edition == held_edition else SPARE_DEALS
    # Tomorrow's too: the morning's journey may start before the phone has a signal.
    dailies = {str(day): daily_game(player_id, day) for day in (today, today + timedelta(days=1))}
    return {
        "edition": edition,
        "player": player_id.hex,
        "zone": visitor.time_zone.key,
        "rules": preferences.rules,
        "level": preferences.level,
        "files": [static(name) for name in _files()] if edition != held_edition else [],
        "fallback": reverse("offline"),
        "deals": [
            _address(blank_game(player_id, rules, number, now))
            for number in spare_deals(player_id, rules, preferences.level, wanted)
        ],
        "dailies": {day: _address(game) for day, game in dailies.items()},
    }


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


def _address(game: Game) -> str:
    return reverse("game", args=[game.id], query={"ticket": issue_ticket(game)})
