"""One pass over a replay's steps: each in words, the cards home after it, and the position at one of them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from games.replay.timeline import Step
from games.rules import Action, Build, Home, Move, Position, Transfer, Undo, play, take_back
from games.ui.wording import describe_move, number


class Phrase(NamedTuple):
    kind: str
    """deal, build, home, transfer, reshuffle, undo, restart or resign."""
    text: str
    spoken: str


@dataclass(frozen=True, slots=True)
class Narration:
    phrases: list[Phrase]
    """Each distinct phrase once: a game of any length has only a few hundred."""
    said: list[int]
    """For each step, the index of its phrase."""
    cards_home: bytes
    """After each step."""
    position: Position
    """After the chosen step."""
    line: list[Move]
    """The moves that lead from the deal to `position`."""

    def phrase(self, number: int) -> Phrase:
        return self.phrases[self.said[number]]


def narrate(start: Position, steps: Sequence[Step], chosen: int) -> Narration:
    """The work is the same whichever step is chosen, and only one position is kept."""
    phrases: list[Phrase] = []
    index_of: dict[object, int] = {}
    said, cards_home = [], bytearray()
    before = chosen_position = start
    chosen_line: list[Move] = []
    for index, (position, line) in enumerate(_walk(start, steps)):
        step = steps[index]
        key = _subject(before, step)
        if key not in index_of:
            index_of[key] = len(phrases)
            phrases.append(Phrase(_kind(step), _words(before, step), _words(before, step, spoken=True)))
        said.append(index_of[key])
        cards_home.append(position.cards_home)
        if index == chosen:
            chosen_position, chosen_line = position, line.copy()
        before = position
    return Narration(phrases, said, bytes(cards_home), chosen_position, chosen_line)


def _walk(position: Position, steps: Sequence[Step]) -> Iterator[tuple[Position, list[Move]]]:
    """No move is taken back more often than it was played, so restarts cannot make this quadratic."""
    line: list[Move] = []
    suits: list[str] = []
    for _command, move, depth, _pause in steps:
        if move:
            line.append(move)
            suits.append(position.piles[move.source][-1].suit if isinstance(move, Home) else "")
            position = play(position, move)
        while len(line) > depth:
            position = take_back(position, line.pop(), suits.pop())
        yield position, line


def _subject(before: Position, step: Step) -> object:
    """Steps with the same subject read the same, and it is far quicker to find than their words."""
    is_redo = step.command is Action.REDO
    match step.move:
        case Build(source, target):
            return is_redo, before.piles[source][-1], before.piles[target][-1]
        case Home(source, direction):
            return is_redo, before.piles[source][-1], direction
        case Transfer(suit, direction):
            return is_redo, step.move, before.foundation_top(suit, direction.opposite)
    return step.command, step.move


def _words(before: Position, step: Step, *, spoken: bool = False) -> str:
    if step.move:
        words = describe_move(before, step.move, spoken=spoken)
        return _("Redo: %(move)s") % {"move": words} if step.command is Action.REDO else words
    match step.command:
        case Undo(1):
            return _("Undo")
        case Undo(count):
            return ngettext("Undo %(count)s move", "Undo %(count)s moves", count) % {"count": number(count)}
        case Action.RESTART:
            return _("Restart")
        case Action.RESIGN:
            return _("Game ended")
        case _:
            return pgettext("the cards before the first move", "The deal")


def _kind(step: Step) -> str:
    if isinstance(step.command, Action) and not step.move:
        return step.command.value
    subject = step.move or step.command
    return type(subject).__name__.lower() if subject else "deal"
