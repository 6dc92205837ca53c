"""One row a game, as CSV.

No cell holds text that a player wrote, and none starts with a character that a spreadsheet would take for a
formula. That is why moves (`a+`, `b-`) are only in the JSON.
"""

import codecs
import csv
import io
from collections.abc import Iterable, Iterator
from datetime import datetime, tzinfo
from uuid import UUID

from games.models import Game
from games.player_data.batches import in_batches

ROWS_PER_CHUNK = 500

COLUMNS = (
    "id",
    "started_at",
    "ended_at",
    "deal",
    "rules",
    "level",
    "daily_date",
    "status",
    "is_practice",
    "is_repeat",
    "is_clean_win",
    "cards_home",
    "moves",
    "elapsed_ms",
    "reshuffles_used",
    "home_at_reshuffle_1",
    "home_at_reshuffle_2",
    "home_at_reshuffle_3",
    "hasty_reshuffles",
    "reshuffles_undone",
    "undos",
    "restarts",
    "hints",
)


def stream(player_id: UUID, zone: tzinfo) -> Iterator[str]:
    """The zone is passed in because this runs after the request's own has been put away."""
    # Without the mark, Excel takes a file that starts with "id" for another format.
    yield codecs.BOM_UTF8.decode() + _lines([(*COLUMNS, "time_zone")])
    games = Game.objects.owned_by(player_id).defer("steps", "position", "reshuffle_marks")
    for batch in in_batches(games, "started_at", ROWS_PER_CHUNK):
        yield _lines([*(_cell(getattr(game, name), zone) for name in COLUMNS), zone] for game in batch)


def _cell(value: object, zone: tzinfo) -> object:
    if isinstance(value, datetime):
        # Spreadsheets read this as a date, but not with an offset after it.
        return f"{value.astimezone(zone):%Y-%m-%d %H:%M:%S}"
    return str(value).upper() if isinstance(value, bool) else value


def _lines(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()
