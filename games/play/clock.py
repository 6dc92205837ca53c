"""How much of a sender's word on time is believed: no more than could be true."""

from datetime import datetime, timedelta

from games.models import Game

MILLISECOND = timedelta(milliseconds=1)
LONGEST_COUNTED_GAP = timedelta(minutes=5)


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
    possible = (now - (game.dealt_at or game.started_at)) // MILLISECOND
    return max(game.elapsed_ms, min(time_ms, possible))


def believed_moment(game: Game, age_ms: int, now: datetime) -> datetime:
    """When the game's next command was played: not before the last one, nor before the cards were dealt."""
    earliest = game.last_played_at if game.seq else game.dealt_at or game.started_at
    return now - max(min(age_ms, (now - earliest) // MILLISECOND), 0) * MILLISECOND
