"""When two devices play on from one position, the line that arrives second can be kept as practice."""

from collections.abc import Sequence

from django.conf import settings

from games.models import Game
from games.play.practice import start_practice
from games.rules import Command, IllegalMoveError, line_opening_with, parse_command


def practise_other_line(game: Game, seq: int, commands: Sequence[Command], address: str = "") -> Game:
    """A practice game that stands where `commands` lead after the first `seq` of the game's log.

    A line that wins stops a move short, so that there is something to play. Asking twice gives the same game.
    """
    if seq > game.seq:
        raise IllegalMoveError(f"This game has only {game.seq:,} commands to start from.")
    if seq + len(commands) > (most := settings.MAX_COMMANDS_PER_GAME):
        raise IllegalMoveError(f"A game holds at most {most:,} commands.")
    logged = game.log.filter(seq__lt=seq).order_by("seq").values_list("command", flat=True)
    line = line_opening_with(game.start_position, game.line.moves()[: game.opening])
    for command in (*map(parse_command, logged), *commands):
        if (following := line.after(command)).position.is_won:
            break
        line = following
    return start_practice(game.player_id, game.record_of(line.moves()), address, source=game)
