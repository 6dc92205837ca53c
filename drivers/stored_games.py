"""Games put straight into the database, through the real rules, with times that the caller chooses."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from itertools import cycle, islice
from uuid import UUID

from accounts.models import Player
from games.models import Game, LogEntry
from games.play.game_state import apply_command, blank_game
from games.play.storing import insert_game
from games.rules import RuleSet, parse_command

NOON = datetime(2026, 3, 10, 12, tzinfo=UTC)


def store_game(
    player_id: UUID,
    commands: str | Iterable[str],
    *,
    deal: int = 1,
    rules: str = "standard",
    at: datetime = NOON,
    seconds: Iterable[float] = (2,),
    **fields: object,
) -> Game:
    """`seconds` are the gaps between commands, repeated as needed."""
    Player.objects.get_or_create(pk=player_id)
    game, log = blank_game(player_id, RuleSet(rules), deal, at), []
    for text, gap in zip(commands.split() if isinstance(commands, str) else commands, cycle(seconds)):
        log.append(LogEntry(game=game, seq=game.seq, command=text, at=at))
        apply_command(game, parse_command(text), at)
        at += timedelta(seconds=gap)
    vars(game).update(fields)
    insert_game(game)
    LogEntry.objects.bulk_create(log, batch_size=5000)
    return game


def long_line(length: int) -> list[str]:
    """A legal line of deal 1, of any length: after a few cards go home, one goes to and fro."""
    return ["g+", "ie", "i-", "e-", "e-", *islice(cycle(["ld", "dl"]), length - 5)]
