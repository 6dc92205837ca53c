"""Receiving a batch of commands, for games and exercises alike: skip a retry, stop at the first refusal."""

from collections.abc import Callable, Iterable

from django.utils.translation import gettext as _

from accounts.limits import RateLimitError
from games.models import Game
from games.play.batches import Batch, SentCommand
from games.rules import IllegalMoveError
from games.ui.wording import error_message


class RefusedError(Exception):
    """The command was not stored. `game` is the game as it stands."""

    status = 422

    def __init__(self, game: Game, reason: str) -> None:
        super().__init__(reason)
        self.game = game


class StaleError(RefusedError):
    """The sender has not seen the latest commands."""

    status = 409


def new_commands(
    game: Game, batch: Batch, read_log: Callable[[int, int], Iterable[str]]
) -> tuple[SentCommand, ...]:
    """Leave out the commands that arrived before. Raises `StaleError` if the log holds others in their place.

    `read_log(start, stop)` gives the logged commands in that range. Only a retry calls it.
    """
    behind = game.seq - batch.seq
    if behind == 0:
        return batch.commands
    if behind == 1 or (behind > 1 and not batch.is_single):
        repeated = [str(sent.command) for sent in batch.commands[:behind]]
        if repeated == list(read_log(batch.seq, batch.seq + len(repeated))):
            return batch.commands[behind:]
    raise StaleError(game, _("This game has moved on in another tab or on another device. Here it is now."))


def play_until_refused(
    game: Game, commands: Iterable[SentCommand], play: Callable[[SentCommand], None]
) -> RefusedError | RateLimitError | None:
    """The refusal is returned, so that the caller can store the commands before it and then raise it."""
    try:
        for sent in commands:
            play(sent)
    except IllegalMoveError as error:
        return RefusedError(game, error_message(error))
    except (RefusedError, RateLimitError) as error:
        return error
    return None
