"""Limits on the play time that a browser reports."""

from datetime import datetime, timedelta
from itertools import dropwhile, groupby

from games.models import Game
from games.rules import Home, Move, Reshuffle

MILLISECOND = timedelta(milliseconds=1)
LONGEST_COUNTED_GAP = timedelta(minutes=5)
DRIFT_MS = 2_000
"""How far two honest clocks may disagree."""
QUICKEST_GESTURE_MS, QUICKEST_WIN_MS = 250, 5_000


def counted_gap_ms(earlier: datetime, later: datetime) -> int:
    """What a command that reports no time adds to the clock."""
    return min(max(later - earlier, timedelta()), LONGEST_COUNTED_GAP) // MILLISECOND


def believed_time(game: Game, time_ms: int | None, now: datetime) -> int | None:
    """The play time to log with the game's next command. It starts at 0 and never goes down.

    The limit is on the total, because commands that were played minutes apart may arrive together.
    """
    if time_ms is None:
        return None
    if not game.seq:
        return 0
    return max(game.elapsed_ms, min(time_ms, _possible_ms(game, now)))


def is_cut(game: Game, time_ms: int | None, now: datetime) -> bool:
    """Whether the next command loses play time, as it does after the server's clock was set back."""
    if not game.seq:
        return False
    if time_ms is None:
        return (game.last_played_at - now) // MILLISECOND > DRIFT_MS
    return time_ms - max(game.elapsed_ms, _possible_ms(game, now)) > DRIFT_MS


def quickest_win_ms(moves: tuple[Move, ...]) -> int:
    """The least time in which a person could play these moves. Keep going and Finish take no time."""
    by_hand = dropwhile(lambda move: isinstance(move, Home | Reshuffle), reversed(moves))
    return max(sum(QUICKEST_GESTURE_MS for _ in groupby(by_hand)), QUICKEST_WIN_MS)


def believed_moment(game: Game, age_ms: int, now: datetime) -> datetime:
    """When the game's next command was played: not before the last one, nor before the cards were dealt."""
    earliest = game.last_played_at if game.seq else game.dealt_at or game.started_at
    return now - max(min(age_ms, (now - earliest) // MILLISECOND), 0) * MILLISECOND


def _possible_ms(game: Game, now: datetime) -> int:
    return (now - (game.dealt_at or game.started_at)) // MILLISECOND
