"""One pass over a replay's steps: each in words, the cards home after it, and the position at one of them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from games.replay.timeline import Step
from games.rules import Action, Home, Move, Position, Undo, describe, play, take_back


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
    index_of: dict[str, int] = {}
    said, cards_home = [], bytearray()
    before = chosen_position = start
    chosen_line: list[Move] = []
    for number, (position, line) in enumerate(_walk(start, steps)):
        step = steps[number]
        text = _words(before, step)
        if text not in index_of:
            index_of[text] = len(phrases)
            phrases.append(Phrase(_kind(step), text, _words(before, step, spoken=True)))
        said.append(index_of[text])
        cards_home.append(position.cards_home)
        if number == chosen:
            chosen_position, chosen_line = position, line.copy()
        before = position
    return Narration(phrases, said, bytes(cards_home), chosen_position, chosen_line)


def _walk(position: Position, steps: Sequence[Step]) -> Iterator[tuple[Position, list[Move]]]:
    """No move is taken back more often than it was played, so restarts cannot make this quadratic."""
    line: list[Move] = []
    suits: list[str] = []
    for _, move, depth, _ in steps:
        if move:
            line.append(move)
            suits.append(position.piles[move.source][-1].suit if isinstance(move, Home) else "")
            position = play(position, move)
        while len(line) > depth:
            position = take_back(position, line.pop(), suits.pop())
        yield position, line


def _words(before: Position, step: Step, *, spoken: bool = False) -> str:
    if step.move:
        words = describe(before, step.move, spoken=spoken)
        return f"Redo: {words}" if step.command is Action.REDO else words
    match step.command:
        case Undo(count):
            return "Undo" if count == 1 else f"Undo {count:,} moves"
        case Action.RESTART:
            return "Restart"
        case Action.RESIGN:
            return "Gave up"
        case _:
            return "The deal"


def _kind(step: Step) -> str:
    if isinstance(step.command, Action) and not step.move:
        return step.command.value
    subject = step.move or step.command
    return type(subject).__name__.lower() if subject else "deal"
