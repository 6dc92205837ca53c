"""The catalogue's files: one for each rule set and level, only ever added to at the end."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from games.catalogue.entries import Entry, Level, read_row
from games.rules import RESHUFFLES, Position, RuleSet
from games.rules import deal as dealt

SHIPPED = Path(__file__).parent / "data"


class ShelfError(Exception):
    pass


class Shelf:
    """One file. Memory holds only where each deal's row starts; a row is read when it is asked for."""

    def __init__(self, folder: Path, rules: RuleSet, level: Level) -> None:
        self.rules = rules
        self.level = level
        self.path = folder / f"{rules}-{level}.txt"
        self._starts: dict[int, int] = {}
        self._end = 0
        try:
            for row in self._rows():
                self._index(row)
        except OSError as error:
            raise ShelfError(f"Cannot read {self.path}: {error.strerror}.") from None
        except ValueError:
            raise ShelfError(f"Line {len(self) + 1} of {self.path} is not a catalogue entry.") from None

    def __len__(self) -> int:
        return len(self._starts)

    def __contains__(self, deal: int) -> bool:
        return deal in self._starts

    def __iter__(self) -> Iterator[Entry]:
        return map(self._read, self._rows())

    def deals(self) -> tuple[int, ...]:
        return tuple(self._starts)

    def entry(self, deal: int) -> Entry:
        with self.path.open("rb") as file:
            file.seek(self._starts[deal])
            return self._read(file.readline())

    def add(self, entry: Entry) -> None:
        row = entry.row.encode("ascii")
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self.path.open("a+b") as file:
                file.seek(self._end)
                if b"\n" in file.read():
                    raise ShelfError(f"Another run is adding to {self.path}.")
                file.truncate(self._end)
                file.write(row)
        except OSError as error:
            raise ShelfError(f"Cannot write {self.path}: {error.strerror}.") from None
        self._index(row)

    def _rows(self) -> Iterator[bytes]:
        if self.path.exists():
            with self.path.open("rb") as file:
                # A row without its line end was cut short by an interrupted run, and `add` replaces it.
                yield from (row for row in file if row.endswith(b"\n"))

    def _index(self, row: bytes) -> None:
        self._starts[int(row[: row.index(b" ")])] = self._end
        self._end += len(row)

    def _read(self, row: bytes) -> Entry:
        return read_row(row.decode("ascii"), self.rules, self.level)


@cache
def shipped_shelf(rules: RuleSet, level: Level) -> Shelf:
    return Shelf(SHIPPED, rules, level)


@cache
def deals(rules: RuleSet, level: Level) -> Sequence[int]:
    """The level's deal numbers. A larger catalogue has the same ones first."""
    return shipped_shelf(rules, level).deals()


def level_of(rules: RuleSet, deal: int) -> Level | None:
    """The deal's level, without reading its row, or None if it is not in the catalogue."""
    return next((level for level in Level if deal in shipped_shelf(rules, level)), None)


def lookup(rules: RuleSet, deal: int) -> Entry | None:
    level = level_of(rules, deal)
    return shipped_shelf(rules, level).entry(deal) if level else None


def find_deal(position: Position) -> int | None:
    """The catalogue deal that a position is from. Until the first reshuffle, its bottom cards tell."""
    if position.reshuffles_left < RESHUFFLES or not all(position.piles):
        return None
    return _deals_by_bottoms(position.rules).get(_bottoms(position))


@cache
def _deals_by_bottoms(rules: RuleSet) -> dict[str, int]:
    return {_bottoms(dealt(number)): number for level in Level for number in deals(rules, level)}


def _bottoms(position: Position) -> str:
    return "".join(pile[0].code for pile in position.piles)


def entries(rules: RuleSet) -> Iterator[Entry]:
    """Every entry of a rule set, easy ones first and gentle ones last."""
    for level in Level:
        yield from shipped_shelf(rules, level)
