"""Checking SQLite's file, and that each game's row is what its log adds up to."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from django.db import transaction

from games.models import Game, LogEntry
from games.play.game_state import apply_command, blank_game
from games.rules import RulesError, RuleSet, parse_command

BATCH = 200
NOT_FROM_THE_LOG = {
    "level",
    "daily_date",
    "won_on_the_day",
    "is_practice",
    "is_repeat",
    "is_challenge",
    "is_timed",
    "hints",
    "dealt_at",
    "started_at",
    "moves_refilled_at",
}

Logged = tuple[int, str, datetime, int | None, bool]


@dataclass(frozen=True, slots=True)
class AuditResult:
    game_id: UUID
    problems: list[str]
    """Empty for a sound game."""


def damage_in(database: sqlite3.Connection) -> list[str]:
    """The first few faults that SQLite's own check finds, a line each. Empty for a sound file."""
    try:
        found = [" ".join(fault.split()) for (fault,) in database.execute("PRAGMA integrity_check(10)")]
    except sqlite3.OperationalError:
        raise
    except sqlite3.DatabaseError as error:
        # Bad enough damage stops the check itself.
        return [str(error)]
    return [] if found == ["ok"] else found


def audit_games() -> Iterator[AuditResult]:
    """One result for every game. It changes nothing, and is safe while people play."""
    remaining = Game.objects.order_by("pk")
    while batch := list(remaining[:BATCH]):
        logs = _logs_of(batch)
        for game in batch:
            yield AuditResult(game.id, _problems(game, logs[game.id]) and _problems_read_again(game.id))
        remaining = Game.objects.order_by("pk").filter(pk__gt=batch[-1].pk)


def _problems_read_again(game_id: UUID) -> list[str]:
    """A move may have landed between reading the row and reading its log."""
    with transaction.atomic():
        game = Game.objects.select_for_update(no_key=True).filter(pk=game_id).first()
        log = _logs_of([game])[game_id] if game else []
    return _problems(game, log) if game else []


def _logs_of(games: Sequence[Game]) -> dict[UUID, list[Logged]]:
    logs = defaultdict(list)
    entries = LogEntry.objects.filter(game__in=games).order_by("game_id", "seq")
    for row in entries.values_list("game_id", "seq", "command", "at", "time_ms", "joined"):
        logs[row[0]].append(row[1:])
    return logs


def _problems(game: Game, log: list[Logged]) -> list[str]:
    try:
        # A practice game's opening is kept nowhere but in its row.
        opening = game.line.moves()[: game.opening] if game.is_practice else ()
        replayed = blank_game(
            game.player_id,
            RuleSet(game.rules),
            game.deal,
            game.last_played_at,
            game_id=game.id,
            start=game.start_position,
            opening=opening,
        )
    except (RulesError, ValueError, LookupError) as error:
        return [f"its row cannot be read: {error}"]
    for expected, (seq, command, at, time_ms, joined) in enumerate(log):
        if seq != expected:
            return [f"command {expected} is missing from the log"]
        if time_ms is not None and time_ms < replayed.elapsed_ms:
            return [f"command {seq} ({command!r}) sets the clock back"]
        try:
            apply_command(replayed, parse_command(command), at, time_ms=time_ms, joined=joined)
        except RulesError as error:
            return [f"command {seq} ({command!r}) cannot be played: {error}"]
    names = [field.attname for field in Game._meta.concrete_fields if field.name not in NOT_FROM_THE_LOG]
    return [
        f"{name} is {getattr(game, name)!s:.60} but the log gives {getattr(replayed, name)!s:.60}"
        for name in names
        if getattr(game, name) != getattr(replayed, name)
    ]
