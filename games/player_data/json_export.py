"""Everything that the site holds on a player, as JSON. docs/statistics.md describes the format."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from datetime import date
from itertools import accumulate, groupby
from operator import itemgetter
from uuid import UUID

from allauth.account.models import EmailAddress
from django.utils import timezone

from accounts.models import User
from accounts.preferences import Preferences
from games.models import Attempt, ChallengeEntry, Game, LogEntry, PlayerRating, SeenWin
from games.player_data.batches import in_batches
from games.player_data.csv_export import COLUMNS
from games.rules import format_moves

FORMAT = "crescent-export"
VERSION = 1

GAMES_PER_BATCH = 200
COMMANDS_PER_BATCH = 20_000

_ACCOUNT = ("username", "email", "first_name", "last_name", "date_joined", "last_login")
_LOGGED = ("command", "at", "time_ms", "joined")
_REVIEW = (
    *("finished_at", "last_winnable", "first_lost", "winning_line", "stage", "mistake"),
    *("line", "chances", "best_move", "is_win_shown"),
)
_ATTEMPT = (
    *("kind", "key", "round", "theme", "counts", "commands", "wrong_at", "is_solved"),
    *("is_skipped", "result", "rating_change", "rated_at", "due_at", "played_at"),
)
_SLIP = ("move", "position", "played", "better", "before", "after", "better_chances", "kind", "is_fatal")

Document = dict[str, object]


def stream(player_id: UUID, user: User | None, preferences: Preferences) -> Iterator[str]:
    head = {
        "format": FORMAT,
        "version": VERSION,
        "exported_at": timezone.now(),
        "account": _account(user) if user else None,
        "preferences": asdict(preferences),
        "puzzle_rating": PlayerRating.objects.filter(pk=player_id).values("value", "deviation").first(),
    }
    yield _json(head).removesuffix("}") + ',\n"wins_shown":['
    shown = in_batches(SeenWin.objects.filter(player_id=player_id), "at", GAMES_PER_BATCH)
    yield from _items(_fields(win, ("rules", "deal", "at")) for batch in shown for win in batch)
    yield '],\n"challenges_taken_up":['
    entries = in_batches(ChallengeEntry.objects.filter(player_id=player_id), "created_at", GAMES_PER_BATCH)
    yield from _items(_fields(each, ("game_id", "name", "created_at")) for batch in entries for each in batch)
    yield '],\n"attempts":['
    attempts = in_batches(Attempt.objects.filter(player_id=player_id), "played_at", GAMES_PER_BATCH)
    yield from _items(_fields(attempt, _ATTEMPT) for batch in attempts for attempt in batch)
    yield '],\n"games":['
    yield from _items(_games(player_id))
    yield "]}\n"


def _account(user: User) -> Document:
    addresses = EmailAddress.objects.filter(user=user).values("email", "verified", "primary")
    return _fields(user, _ACCOUNT) | {"email_addresses": list(addresses)}


def _games(player_id: UUID) -> Iterator[Document]:
    for batch in _batches(player_id):
        logs = _logs(batch)
        # A game may have been played on since its row was read: the log stops where the row does.
        yield from (_game(game) | {"log": logs.get(game.id, [])[: game.seq]} for game in batch)


def _logs(games: list[Game]) -> dict[UUID, list[Document]]:
    entries = LogEntry.objects.filter(game__in=games).values_list("game", *_LOGGED)
    return {
        game_id: [dict(zip(_LOGGED, entry[1:], strict=True)) for entry in log]
        for game_id, log in groupby(entries, itemgetter(0))
    }


def _batches(player_id: UUID) -> Iterator[list[Game]]:
    """Oldest first, in batches whose lines and logs are small enough to hold."""
    games = Game.objects.owned_by(player_id)
    whole = games.select_related("review", "share_link", "challenge").prefetch_related("hint_log", "slips")
    for sizes in in_batches(games.only("started_at", "opening", "seq"), "started_at", GAMES_PER_BATCH):
        totals = accumulate(game.opening + game.seq for game in sizes)
        for _, group in groupby(zip(sizes, totals, strict=True), lambda pair: pair[1] // COMMANDS_PER_BATCH):
            yield list(whole.filter(pk__in=[game.pk for game, _ in group]).order_by("started_at", "pk"))


def _game(game: Game) -> Document:
    review, link, challenge = (getattr(game, name, None) for name in ("review", "share_link", "challenge"))
    return _fields(
        game, (*COLUMNS, "last_played_at", "won_on_the_day", "is_timed", "position", "opening", "start")
    ) | {
        "line": format_moves(game.line.moves()),
        "hint_log": [_fields(hint, ("seq", "kind", "at")) for hint in game.hint_log.all()],
        "review": review and _fields(review, _REVIEW),
        "slips": [_fields(slip, _SLIP) for slip in game.slips.all()],
        "share_link": link and {"path": link.get_absolute_url(), "created_at": link.created_at},
        "challenge": challenge
        and {"path": challenge.get_absolute_url()} | _fields(challenge, ("name", "created_at")),
    }


def _fields(row: object, names: tuple[str, ...]) -> Document:
    return {name: getattr(row, name) for name in names}


def _items(items: Iterator[object]) -> Iterator[str]:
    """The inside of a list, an item a line."""
    for index, item in enumerate(items):
        yield (",\n" if index else "\n") + _json(item)


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=_plain)


def _plain(value: object) -> str:
    # Django's encoder would drop the microseconds, which the clock is counted from.
    return value.isoformat() if isinstance(value, date) else str(value)
