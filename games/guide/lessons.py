"""The advice in lessons.toml, each piece with a position from a real deal that shows it."""

import tomllib
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from games.guide.pictures import OpenFoundation, codes, open_foundations
from games.rules import Position, RuleSet, deal, describe, parse_moves, positions_along, replay

SOURCE = Path(__file__).with_name("lessons.toml")


@dataclass(frozen=True)
class Lesson:
    key: str
    title: str
    advice: str
    question: str
    deal: int
    opening: str
    """The moves from the deal to the position, in notation."""
    mistake: str
    """A move after which no win exists."""
    why_it_loses: str
    solution: str
    """Moves from the position to the win."""
    why_it_wins: str
    styles: list[str]
    """Keys of the measured styles of play that bear on the advice."""

    rules = RuleSet.STANDARD

    @cached_property
    def position(self) -> Position:
        return replay(deal(self.deal, self.rules), parse_moves(self.opening))

    @property
    def piles(self) -> list[str]:
        return [codes(pile) for pile in self.position.piles if pile]

    @property
    def foundations(self) -> list[OpenFoundation]:
        return open_foundations(self.position)

    @cached_property
    def solution_in_words(self) -> list[str]:
        moves = parse_moves(self.solution)
        return list(map(describe, positions_along(self.position, moves), moves))


@cache
def load_lessons() -> tuple[Lesson, ...]:
    lessons = tomllib.loads(SOURCE.read_text(encoding="utf-8"))
    return tuple(Lesson(key, **fields) for key, fields in lessons.items())
