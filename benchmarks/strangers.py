"""Other people's games by the million, copied inside the database from one real game and its log."""

from collections.abc import Mapping
from typing import Self
from uuid import uuid4

from django.db import connection, transaction
from django.db.models import Model

from accounts.models import Player
from drivers.stored_games import store_game
from games.models import Game, LogEntry

GAMES_EACH = 50
COMMANDS = "g+ ie i- resign"

# Ids rise with their number, which loads quickly, and spread over the whole range, as random ones do.
_ID = {
    "sqlite": "printf('%%08x%%024x', ({number}) * {stride}, 0)",
    "postgresql": "rpad(lpad(to_hex(({number})::bigint * {stride}), 8, '0'), 32, '0')::uuid",
}
_WHILE_LOADING = {
    "sqlite": ["PRAGMA cache_size = -2000000", "PRAGMA foreign_keys = OFF", "PRAGMA synchronous = OFF"],
    "postgresql": ["SET session_replication_role = replica"],
}
# What autovacuum and checkpoints would do in time. Nothing gives a running SQLite site statistics.
_AFTERWARDS = {"sqlite": ["PRAGMA wal_checkpoint(TRUNCATE)"], "postgresql": ["VACUUM ANALYZE", "CHECKPOINT"]}


class Strangers:
    def __init__(self, games: int) -> None:
        self._games, self._players, self._added = games, max(1, games // GAMES_EACH), 0

    def __enter__(self) -> Self:
        _execute(_WHILE_LOADING[connection.vendor])
        self._original = store_game(uuid4(), COMMANDS)
        ids = {"id": _id("n", self._players)}
        _copy(Player, ("id", self._original.player_id.hex), range(self._players), ids)
        return self

    def __exit__(self, *exception: object) -> None:
        self._original.player.delete()
        _execute(_AFTERWARDS[connection.vendor])

    @transaction.atomic
    def add_games(self, count: int) -> None:
        numbers = range(self._added, self._added + count)
        game_id, player_id = _id("n", self._games), _id(f"n %% {self._players}", self._players)
        _copy(Game, ("id", self._original.id.hex), numbers, {"id": game_id, "player_id": player_id})
        _copy(LogEntry, ("game_id", self._original.id.hex), numbers, {"id": None, "game_id": game_id})
        self._added += count


def _id(number: str, total: int) -> str:
    return _ID[connection.vendor].format(number=number, stride=(2**32 - 1) // total)


def _copy(
    model: type[Model], where: tuple[str, str], numbers: range, changes: Mapping[str, str | None]
) -> None:
    """Copy the matching rows once for each number `n`. A column changed to None takes its default."""
    table = model._meta.db_table
    same = {str(field.column): f'original."{field.column}"' for field in model._meta.concrete_fields}
    values = {f'"{column}"': value for column, value in {**same, **changes}.items() if value}
    with connection.cursor() as cursor:
        cursor.execute(
            f"""
            WITH RECURSIVE numbers (n) AS (SELECT %s UNION ALL SELECT n + 1 FROM numbers WHERE n < %s),
            original AS MATERIALIZED (SELECT * FROM {table} WHERE {where[0]} = %s)
            INSERT INTO {table} ({", ".join(values)})
            SELECT {", ".join(values.values())} FROM numbers CROSS JOIN original
            """,
            [numbers[0], numbers[-1], where[1]],
        )


def _execute(statements: list[str]) -> None:
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)
