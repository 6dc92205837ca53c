"""The puzzles that come with the site, one a row. Reading them needs no Django and no solver."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from pathlib import Path

SHIPPED = Path(__file__).parent / "data" / "puzzles.tsv"


@dataclass(frozen=True, slots=True)
class Puzzle:
    id: str
    position: str
    line: str
    """Moves that win."""
    rating: int
    """The first rating, from model players."""
    themes: tuple[str, ...]
    """Values of `SlipKind`. The first is that of the obvious move."""
    obvious: str
    """A move that tempts a hasty player, and is proven to lose."""
    losses: tuple[str, ...]
    """Such as "2:ab": after two moves of the line, the solver proved that ab loses, and no trap shows it."""
    length: int
    """How many moves of the line make the win plain, which solves the puzzle."""

    @property
    def is_short(self) -> bool:
        return self.length <= 2

    @property
    def row(self) -> str:
        fields = (self.position, self.line, str(self.rating), " ".join(self.themes), self.obvious)
        return "\t".join((self.id, *fields, " ".join(self.losses), str(self.length))) + "\n"


def id_of(position: str) -> str:
    return sha256(position.encode()).hexdigest()[:10]


def read_puzzles(path: Path) -> Iterator[Puzzle]:
    for row in path.read_text(encoding="ascii").splitlines():
        key, position, line, rating, themes, obvious, losses, length = row.split("\t")
        yield Puzzle(
            key, position, line, int(rating), (*themes.split(),), obvious, (*losses.split(),), int(length)
        )


@cache
def shipped_puzzles() -> dict[str, Puzzle]:
    return {puzzle.id: puzzle for puzzle in read_puzzles(SHIPPED)}
