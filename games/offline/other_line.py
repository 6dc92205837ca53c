"""When two devices play on from one position, the line that arrives second can be kept as practice."""

from collections.abc import Sequence

from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _

from games.models import Game
from games.play.batches import Batch, SentCommand
from games.play.commands import submit
from games.play.practice import start_practice
from games.play.receiving import RefusedError
from games.play.storing import GameRef, lock_owner
from games.rules import Action, Command, Line, line_opening_with, parse_command


def practise_other_line(game: Game, seq: int, commands: Sequence[Command], address: str = "") -> Game:
    """A practice game that stands where `commands` lead after the first `seq` of the game's log.

    A line that was won or given up makes a game that is over too. Asking twice gives the same game.
    """
    if seq > game.seq or seq + len(commands) > settings.MAX_COMMANDS_PER_GAME:
        raise RefusedError(game, _("These moves don’t fit this game."))
    logged = game.log.filter(seq__lt=seq).order_by("seq").values_list("command", flat=True)
    line = line_opening_with(game.start_position, game.line.moves()[: game.opening])
    for command in (*map(parse_command, logged), *commands):
        line = line.after(command)
        if line.position.is_won:
            *opening, last = line.moves()
            return _finished_practice(game, line, len(opening), last, address)
        if command is Action.RESIGN:
            return _finished_practice(game, line, line.depth, command, address)
    return start_practice(game.player_id, game.record_of(line.moves()), address, source=game)


@transaction.atomic
def _finished_practice(game: Game, line: Line, opening: int, last: Command, address: str) -> Game:
    lock_owner(game)
    same_deal = Game.objects.owned_by(game.player_id).filter(deal=game.deal, rules=game.rules)
    same_end = same_deal.filter(position=str(line.position), last_command=str(last))
    if earlier := same_end.filter(is_practice=True, opening=opening, seq=1).first():
        return earlier
    practice = start_practice(game.player_id, game.record_of(line.moves()[:opening]), address)
    return submit(GameRef(game.player_id, practice.id, address=address), Batch(0, (SentCommand(last),)))
