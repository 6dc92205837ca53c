"""Find deals for the catalogue, in the order of their numbers."""

from collections.abc import Callable
from pathlib import Path

from games.catalogue.arranging import arrange
from games.catalogue.entries import Level
from games.catalogue.grading import grade
from games.catalogue.shelves import SHIPPED, Shelf, ShelfError
from games.rules import FIRST_DEAL, FIRST_GENTLE_DEAL, Position, deal, starting_position
from games.rules.deals import GENTLE_DEALS_FILE
from games.rules.positions import format_piles, read_piles


def fill(shelf: Shelf, size: int, progress: Callable[[str], None]) -> None:
    """Scan on from the shelf's last deal. Each find is saved at once, so a stopped scan loses none."""
    is_gentle = shelf.level is Level.GENTLE
    number = max(shelf.deals(), default=(FIRST_GENTLE_DEAL if is_gentle else FIRST_DEAL) - 1)
    while len(shelf) < size:
        number += 1
        start = _gentle_deal(number, shelf) if is_gentle else deal(number, shelf.rules)
        if entry := grade(number, start, shelf.level):
            shelf.add(entry)
        progress(f"{shelf.rules} {shelf.level}: {len(shelf):,} of {size:,}, at deal {number:,}")


def _gentle_deal(number: int, shelf: Shelf) -> Position:
    """Arranged once, by whichever rule set reaches it first."""
    path, index = _list_beside(shelf), number - FIRST_GENTLE_DEAL
    try:
        rows = path.read_text("ascii").split() if path.exists() else []
        while len(rows) <= index:
            rows.append(format_piles(arrange(FIRST_GENTLE_DEAL + len(rows))))
            path.parent.mkdir(parents=True, exist_ok=True)
            # Replaced whole, so that an interrupted run leaves no half deal.
            draft = path.with_suffix(".new")
            draft.write_text("\n".join(rows) + "\n", "ascii", newline="\n")
            draft.replace(path)
    except OSError as error:
        raise ShelfError(f"Cannot write {path}: {error.strerror}.") from None
    return starting_position(read_piles(rows[index]), shelf.rules)


def _list_beside(shelf: Shelf) -> Path:
    """The package's own list lies with the rules, which deal from it."""
    folder = shelf.path.parent
    return GENTLE_DEALS_FILE if folder.resolve() == SHIPPED.resolve() else folder / GENTLE_DEALS_FILE.name
