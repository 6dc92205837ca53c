"""One catalogued deal, and its row in a data file."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from games.rules import Move, RuleSet, parse_move

# No pile is named r or x, so a move's first letter gives its length and rows need no spaces between moves.
_PACKED_MOVE = re.compile(r"r|x..|..")


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    GENTLE = "gentle"
    """Below easy, but last here, since `crescent catalogue` only grows at the end."""


@dataclass(frozen=True, slots=True)
class Entry:
    deal: int
    rules: RuleSet
    level: Level
    wins: int
    """How many of the playouts that graded the deal the fallible player won."""
    playouts: int
    packed_line: str
    casual_percent: int | None = None
    """How often casual play wins a gentle deal, which places it on the slope."""

    @property
    def win_share(self) -> float:
        return self.wins / self.playouts

    @property
    def line(self) -> tuple[Move, ...]:
        """Moves that win the deal."""
        return tuple(map(parse_move, _PACKED_MOVE.findall(self.packed_line)))

    @property
    def row(self) -> str:
        casual = "" if self.casual_percent is None else f" {self.casual_percent}%"
        return f"{self.deal} {self.wins}/{self.playouts} {self.packed_line}{casual}\n"


def read_row(row: str, rules: RuleSet, level: Level) -> Entry:
    deal, share, packed_line, *casual = row.split()
    wins, playouts = share.split("/")
    casual_percent = int(casual[0].removesuffix("%")) if casual else None
    return Entry(int(deal), rules, level, int(wins), int(playouts), packed_line, casual_percent)


def pack_line(moves: Iterable[Move]) -> str:
    return "".join(map(str, moves))
