"""Game records: written one way, read in every form that mail, chat and editors turn them into."""

import codecs
import re
import textwrap
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from games.rules.deals import deal, parse_deal_number
from games.rules.errors import NotationError, quoted
from games.rules.moves import Move, format_moves, parse_move
from games.rules.positions import Position, RuleSet, parse_rule_set
from games.rules.referee import replay

FORMAT_VERSION = "1"
MAX_RECORD_BYTES = 1024 * 1024
MAX_RECORD_MOVES = 100_000

_FIRST_LINE = re.compile(r"crescent\s+([0-9]+)", re.IGNORECASE)
_FIELD = re.compile(r"([^:]+?)\s*:\s*(.*)")
_MOVE_SEPARATOR = re.compile(r"[\s,;]+")
_LINE_BREAK = re.compile(r"\r\n|[\r\n\u2028]")
# Dashes that editors put for a hyphen; byte order marks and zero-width spaces that pasting leaves behind.
_PLAIN = str.maketrans("\u2010\u2011\u2012\u2013\u2014\u2212", "------", "\ufeff\u200b")

_Lines = Iterator[tuple[int, str]]


@dataclass(frozen=True, slots=True)
class Record:
    rules: RuleSet
    deal: int
    moves: tuple[Move, ...]

    @property
    def start(self) -> Position:
        return deal(self.deal, self.rules)

    @property
    def title(self) -> str:
        return f"Deal {self.deal:,}"

    def final_position(self) -> Position:
        """Replay the moves; an illegal one is refused by its number."""
        return replay(self.start, self.moves)


def format_record(record: Record, notes: Mapping[str, str] | None = None) -> str:
    """The record's text. `notes` (Result, Date) are for people: no reader trusts them."""
    fields = {"Rules": record.rules, "Deal": record.deal, **(notes or {})}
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
    numbered = enumerate(map(str.strip, _LINE_BREAK.split(text.translate(_PLAIN))), 1)
    lines = ((number, line) for number, line in numbered if line)
    _skip_title(lines)
    return _read_fields(lines)


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif b"\0" in data:
        # UTF-16 with no mark: the zero halves of ASCII characters show the byte order.
        encodings = ["utf-16-be" if data[::2].count(0) > data[1::2].count(0) else "utf-16-le"]
    else:
        encodings = ["utf-8", "cp1252"]
    for encoding in encodings:
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    raise NotationError("The record is not a text file.")


def _skip_title(lines: _Lines) -> None:
    other_version = None
    for number, line in lines:
        if match := _FIRST_LINE.fullmatch(line):
            if match[1] == FORMAT_VERSION:
                return
            # It may yet turn out to be a title, such as "Crescent 2026".
            other_version = f"Line {number}: record format {quoted(match[1])} is unknown; this site reads 1."
    raise NotationError(other_version or 'Line 1: a record starts with "Crescent 1", and no line says that.')


def _read_fields(lines: _Lines) -> Record:
    rules: RuleSet | None = None
    deal_number: int | None = None
    for number, line in lines:
        try:
            field = _FIELD.fullmatch(" ".join(line.split()))
            if not field:
                raise NotationError(f'{quoted(line)} should be "Key: value", or follow "Moves:".')
            key, value = field[1].lower(), field[2]
            if (key == "rules" and rules) or (key == "deal" and deal_number):
                raise NotationError(f"{key.title()} is given twice.")
            if key == "rules":
                rules = parse_rule_set(value)
            elif key == "deal":
                deal_number = parse_deal_number(value)
            elif key == "moves" and not deal_number:
                raise NotationError('A "Deal:" line must come before the moves.')
        except NotationError as error:
            raise NotationError(f"Line {number}: {error}") from None
        if key == "moves" and deal_number:
            return Record(rules or RuleSet.STANDARD, deal_number, _read_moves([(number, value), *lines]))
    raise NotationError('The record ends without a "Moves:" line.')


def _read_moves(lines: list[tuple[int, str]]) -> tuple[Move, ...]:
    moves: list[Move] = []
    for number, line in lines:
        for word in filter(None, _MOVE_SEPARATOR.split(line)):
            if len(moves) == MAX_RECORD_MOVES:
                raise NotationError(f"Line {number}: a record holds at most {MAX_RECORD_MOVES:,} moves.")
            try:
                moves.append(parse_move(word))
            except NotationError as error:
                raise NotationError(f"Line {number}, move {len(moves) + 1}: {error}") from None
    return tuple(moves)
