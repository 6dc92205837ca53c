"""Commands: a move, or one of the things a player does to the line of moves."""

import re
from dataclasses import dataclass
from enum import StrEnum

from games.rules.errors import NotationError, Phrase, quoted
from games.rules.moves import Move, parse_move

_UNDO = re.compile(r"undo(?::0*([1-9][0-9]{0,17}))?")


@dataclass(frozen=True, slots=True)
class Undo:
    count: int = 1

    def __str__(self) -> str:
        return "undo" if self.count == 1 else f"undo:{self.count}"


class Action(StrEnum):
    REDO = "redo"
    RESTART = "restart"
    RESIGN = "resign"


Command = Move | Undo | Action

_ACTIONS = {action.value: action for action in Action}


def parse_command(text: str) -> Command:
    word = text.strip()
    if action := _ACTIONS.get(word.lower()):
        return action
    if undo := _UNDO.fullmatch(word.lower()):
        return Undo(int(undo[1] or 1))
    try:
        return parse_move(word)
    except NotationError:
        raise NotationError(
            Phrase(
                "%(text)s is not a command. Send a move, undo, undo:<n>, redo, restart or resign.",
                text=quoted(text),
            )
        ) from None
