"""Game records: written one way, read in every form that mail, chat and editors turn them into."""

import re
import textwrap
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Self, TypeVar

import chardet

from games.rules.deals import deal, gentle_number, parse_deal_number
from games.rules.errors import NotationError, Phrase, quoted
from games.rules.moves import Move, format_moves, parse_move
from games.rules.pasted import (
    FORMAT_VERSION,
    MARKUP,
    MOVE_NUMBER,
    TextLine,
    at_line,
    plain_lines,
    split_at_header,
    split_at_prose,
    words_of,
)
from games.rules.positions import Position, RuleSet, parse_position, parse_rule_set
from games.rules.referee import replay

MAX_RECORD_BYTES = 1024 * 1024
MAX_RECORD_MOVES = 100_000

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
_LONGEST_POSITION = 1000
_BARE_POSITION = re.compile(
    r"(standard|classic) \d|(10|[2-9ATJQK])[SHDC♠♥♦♣]\ufe0f?[ ,]?(10|[2-9ATJQK])", re.I
)

_Value = TypeVar("_Value")


@dataclass(frozen=True, slots=True)
class Record:
    rules: RuleSet
    deal: int | None
    """None for a game that starts from `position`."""
    moves: tuple[Move, ...]
    position: Position | None = None
    left_out: tuple[str, ...] = field(default=(), compare=False)
    """The lines of other text that stood around the record when it was read."""

    @classmethod
    def starting_from(cls, position: Position, moves: tuple[Move, ...] = ()) -> Self:
        return cls(position.rules, None, moves, position)

    @property
    def start(self) -> Position:
        return self.position or deal(self.deal or 0, self.rules)

    @property
    def title(self) -> str:
        if not self.deal:
            return "Custom position"
        place = gentle_number(self.deal)
        return f"Gentle deal {place:,}" if place else f"Deal {self.deal:,}"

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
    """Read a record, or a position alone. `Record.final_position` says whether the moves are legal."""
    size = len(data) if isinstance(data, bytes) else len(data.encode(errors="replace"))
    if size > MAX_RECORD_BYTES:
        raise NotationError(Phrase("The record is larger than 1 MB."))
    lines = plain_lines(_decode(data) if isinstance(data, bytes) else data)
    text = "\n".join(lines).strip()
    if not text:
        raise NotationError(Phrase("The record is empty."))
    if _BARE_POSITION.match(text) and "crescent" not in text.lower():
        return Record.starting_from(parse_position(text))
    before, record_lines = split_at_header(lines)
    start, move_lines = _read_fields(record_lines)
    move_lines, after = split_at_prose(move_lines)
    left_out = tuple(line.lstrip("> ").rstrip() for line in (*before, *after) if any(map(str.isalnum, line)))
    return replace(start, moves=_read_moves(move_lines), left_out=left_out)


def _decode(data: bytes) -> str:
    encoding = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=MAX_RECORD_BYTES)["encoding"]
    if encoding:
        with suppress(UnicodeDecodeError):
            return data.decode(encoding)
    raise NotationError(Phrase("The record is not a text file."))


def _read_fields(lines: list[TextLine]) -> tuple[Record, list[TextLine]]:
    """The record without its moves, and the lines from "Moves:" on."""
    fields: dict[str, TextLine] = {}
    key = ""
    for index, (number, line) in enumerate(lines):
        name, colon, value = (part.strip(MARKUP + " ") for part in line.partition(":"))
        if not (name or colon):
            continue
        if key == "position" and not colon and len(fields[key].text) < _LONGEST_POSITION:
            fields[key] = TextLine(fields[key].number, f"{fields[key].text}\n{name}")
            continue
        if not (name and colon):
            cause = Phrase('%(text)s should be "Key: value", or follow "Moves:".', text=quoted(line))
            raise at_line(number, cause)
        key = name.lower()
        if key == "moves":
            return _read_start(fields, number), [TextLine(number, value), *lines[index + 1 :]]
        if key in fields and key in ("rules", "deal", "position"):
            raise at_line(number, Phrase("%(key)s is given twice.", key=key.title()))
        fields[key] = TextLine(number, value)
    raise NotationError(Phrase('The record ends without a "Moves:" line.'))


def _read_start(fields: Mapping[str, TextLine], moves_line: int) -> Record:
    """Beside a deal, a position is a note like any other."""
    rules = _read_field(parse_rule_set, fields["rules"]) if "rules" in fields else None
    if "deal" in fields:
        return Record(rules or RuleSet.STANDARD, _read_field(parse_deal_number, fields["deal"]), ())
    if "position" not in fields:
        raise at_line(moves_line, Phrase('A "Deal:" line must come before the moves, or a "Position:" line.'))
    position = _read_field(lambda text: parse_position(text, rules or RuleSet.STANDARD), fields["position"])
    if rules and rules != position.rules:
        cause = Phrase('The position is %(own)s, but "Rules:" says %(said)s.', own=position.rules, said=rules)
        raise at_line(fields["position"].number, cause)
    return Record.starting_from(position)


def _read_field(parse: Callable[[str], _Value], line: TextLine) -> _Value:
    try:
        return parse(line.text)
    except NotationError as error:
        raise at_line(line.number, error.args[0]) from None


def _read_moves(lines: list[TextLine]) -> tuple[Move, ...]:
    moves: list[Move] = []
    label = 0
    for number, word in ((line.number, word) for line in lines for word in words_of(line.text)):
        try:
            if numbered := MOVE_NUMBER.fullmatch(word):
                # People number each move, or each line.
                if int(numbered[1]) not in (len(moves) + 1, label + 1):
                    raise NotationError(Phrase("It is numbered %(number)s.", number=numbered[1]))
                label = int(numbered[1])
            elif len(moves) == MAX_RECORD_MOVES:
                raise NotationError(Phrase("A record holds at most %(most)s moves.", most=MAX_RECORD_MOVES))
            else:
                moves.append(parse_move(word))
        except NotationError as error:
            place = {"line": str(number), "move": str(len(moves) + 1)}
            raise NotationError(
                Phrase("Line %(line)s, move %(move)s: %(cause)s", **place, cause=error.args[0])
            ) from None
    return tuple(moves)
