"""Game records: written one way, read in every form that mail, chat and editors turn them into."""

import textwrap
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain
from typing import Self, TypeVar

import chardet

from games.rules.deals import deal, parse_deal_number
from games.rules.errors import NotationError, quoted
from games.rules.moves import Move, format_moves, parse_move
from games.rules.pasted import FORMAT_VERSION, MARKUP, TextLine, move_words, record_lines
from games.rules.positions import Position, RuleSet, parse_position, parse_rule_set
from games.rules.referee import replay

MAX_RECORD_BYTES = 1024 * 1024
MAX_RECORD_MOVES = 100_000

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
_LONGEST_POSITION = 1000

_Value = TypeVar("_Value")


@dataclass(frozen=True, slots=True)
class Record:
    rules: RuleSet
    deal: int | None
    """None for a game that starts from `position`."""
    moves: tuple[Move, ...]
    position: Position | None = None

    @classmethod
    def starting_from(cls, position: Position, moves: tuple[Move, ...] = ()) -> Self:
        return cls(position.rules, None, moves, position)

    @property
    def start(self) -> Position:
        return self.position or deal(self.deal or 0, self.rules)

    @property
    def title(self) -> str:
        return f"Deal {self.deal:,}" if self.deal else "Custom position"

    def final_position(self) -> Position:
        """Replay the moves; an illegal one is refused by its number."""
        return replay(self.start, self.moves)


def format_record(record: Record, notes: Mapping[str, str] | None = None) -> str:
    """The record's text. `notes` (Result, Date) are for people: no reader trusts them."""
    start = "Position" if record.position else "Deal"
    fields = {"Rules": record.rules, start: record.position or record.deal, **(notes or {})}
    moves = textwrap.wrap(f"Moves: {format_moves(record.moves)}", width=72, break_on_hyphens=False)
    lines = [f"Crescent {FORMAT_VERSION}", *(f"{key}: {value}" for key, value in fields.items()), *moves]
    return "\n".join(lines) + "\n"


def parse_record(data: str | bytes) -> Record:
    """Read a record's text. Whether its moves are legal is for `Record.final_position` to say."""
    size = len(data) if isinstance(data, bytes) else len(data.encode(errors="replace"))
    if size > MAX_RECORD_BYTES:
        raise NotationError("The record is larger than 1 MB.")
    text = _decode(data) if isinstance(data, bytes) else data
    if not text.strip():
        raise NotationError("The record is empty.")
    return _read_fields(record_lines(text))


def _decode(data: bytes) -> str:
    encoding = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=MAX_RECORD_BYTES)["encoding"]
    if encoding:
        with suppress(UnicodeDecodeError):
            return data.decode(encoding)
    raise NotationError("The record is not a text file.")


def _read_fields(lines: Iterator[TextLine]) -> Record:
    fields: dict[str, tuple[int, str]] = {}
    key = ""
    for number, line, _ in lines:
        name, colon, value = (part.strip(MARKUP + " ") for part in line.partition(":"))
        if not (name or colon):
            continue
        if key == "position" and not colon and len(fields[key][1]) < _LONGEST_POSITION:
            # Mail wraps a line as long as this one.
            fields[key] = fields[key][0], f"{fields[key][1]} {name}"
            continue
        if not (name and colon):
            raise NotationError(f'Line {number}: {quoted(line)} should be "Key: value", or follow "Moves:".')
        key = name.lower()
        if key == "moves":
            start = _read_start(fields, number)
            return replace(start, moves=_read_moves(chain([TextLine(number, value)], lines)))
        if key in fields and key in ("rules", "deal", "position"):
            raise NotationError(f"Line {number}: {key.title()} is given twice.")
        fields[key] = number, value
    raise NotationError('The record ends without a "Moves:" line.')


def _read_start(fields: Mapping[str, tuple[int, str]], moves_line: int) -> Record:
    """Beside a deal, a position is a note like any other."""
    rules = _read_field(parse_rule_set, *fields["rules"]) if "rules" in fields else None
    if "deal" in fields:
        return Record(rules or RuleSet.STANDARD, _read_field(parse_deal_number, *fields["deal"]), ())
    if "position" not in fields:
        raise NotationError(
            f'Line {moves_line}: A "Deal:" line must come before the moves, or a "Position:" line.'
        )
    number, text = fields["position"]
    words = text.split()
    # Only the piles, which come fifth, can be wrapped in the middle.
    position = _read_field(parse_position, number, " ".join([*words[:4], "".join(words[4:])]))
    if rules not in (None, position.rules):
        raise NotationError(f'Line {number}: The position is {position.rules}, but "Rules:" says {rules}.')
    return Record.starting_from(position)


def _read_field(parse: Callable[[str], _Value], number: int, text: str) -> _Value:
    try:
        return parse(text)
    except NotationError as error:
        raise NotationError(f"Line {number}: {error}") from None


def _read_moves(lines: Iterator[TextLine]) -> tuple[Move, ...]:
    moves: list[Move] = []
    for number, word in move_words(lines):
        if len(moves) == MAX_RECORD_MOVES:
            raise NotationError(f"Line {number}: a record holds at most {MAX_RECORD_MOVES:,} moves.")
        try:
            moves.append(parse_move(word))
        except NotationError as error:
            raise NotationError(f"Line {number}, move {len(moves) + 1}: {error}") from None
    return tuple(moves)
