"""Finding a record among the words that mail and chat put around it.

The moves end at the first line or sentence that is plainly something else: a name on its own, or a phrase
with a long word and few moves. Whatever could be a mistyped move is read as one, and so is refused.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.rules.errors import NotationError, Phrase, quoted
from games.rules.moves import parse_move

FORMAT_VERSION = "1"
MARKUP = "`*_\"'“”‘’«»"
"""Emphasis, code marks and quotation marks."""

_LINE_BREAK = re.compile(r"\r\n|[\r\n\x85\u2028\u2029]")
# Dashes that editors put for a hyphen, and invisible marks that pasting leaves behind.
_PLAIN = str.maketrans(
    "\u2010\u2011\u2012\u2013\u2014\u2212", "------", "\xad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"
)
_FIRST_LINE = re.compile(r"(.{0,200}?)(?<![a-z])crescent ([0-9]+)\W*?( (?:rules|deal|position) ?:.*)?", re.I)
_KEY = re.compile(r" (?=(?:rules|deal|position|result|date|moves) ?:)", re.I)
_START_FIELD = re.compile(r"(?:deal|position)\W{0,3}:", re.I)
_MOVES_FIELD = re.compile(r"(|.{0,200}?[^\w\s] ?)moves\W{0,3}:", re.I)
_SENTENCE_END = re.compile(r"(?<=[^\d\s][.!?]) ")
_SEPARATOR = re.compile(r"[\s,;]+|(?<=\d[.)])")
MOVE_NUMBER = re.compile(r"([0-9]{1,6})[.):]")
_LONGEST_MOVE = 3


class TextLine(NamedTuple):
    number: int
    text: str


def plain_lines(text: str) -> list[str]:
    return [" ".join(line.split()) for line in _LINE_BREAK.split(text.translate(_PLAIN))]


def split_at_header(lines: list[str]) -> tuple[list[str], list[TextLine]]:
    """The words before "Crescent 1", and the lines after it without their quote marks or speaker."""
    found = {index: match for index, line in enumerate(lines) if (match := _FIRST_LINE.fullmatch(line))}
    if not found:
        raise NotationError(Phrase('A record starts with "Crescent 1", and no line says that.'))
    # A title or a mail's subject may end the same way, so prefer one that stands alone, then the last.
    alone = [index for index in found if lines[index].lower() == f"crescent {FORMAT_VERSION}"]
    start = next((at for at in range(min(found), len(lines)) if _START_FIELD.search(lines[at])), len(lines))
    first = alone[0] if alone else max(index for index in found if index <= start)
    before, version, fields = found[first].groups("")
    if version != FORMAT_VERSION:
        cause = Phrase("Record format %(text)s is unknown; this site reads 1.", text=quoted(version))
        raise at_line(first + 1, cause)
    margin = _margin(lines[first + 1 :])
    # Some chat programs put the whole record on one line.
    record = [TextLine(first + 1, field) for field in _KEY.split(fields) if field]
    record += (TextLine(at, margin.sub("", line)) for at, line in enumerate(lines[first + 1 :], first + 2))
    return [*lines[:first], before], record


def split_at_prose(lines: Sequence[TextLine]) -> tuple[list[TextLine], list[str]]:
    """The moves, and the words after them. The first line is the rest of "Moves:"."""
    parts = list(_sentences(lines))
    for index in range(1, len(parts)):
        if _is_prose(words_of(parts[index].text), after_gap=_is_gap(parts[index - 1].text)):
            rest = [part.text for part in parts[index:]]
            # Words with more moves below them are a mistake to report, not the end.
            return (parts, []) if any(map(_has_more_moves, rest)) else (parts[:index], rest)
    return parts, []


def words_of(text: str) -> list[str]:
    if _is_gap(text):
        return []
    words = filter(None, (word.strip(MARKUP + "•") for word in _SEPARATOR.split(text)))
    return [word if MOVE_NUMBER.fullmatch(word) else word.rstrip(MARKUP + ".!?…") or word for word in words]


def at_line(number: int, cause: str) -> NotationError:
    return NotationError(Phrase("Line %(line)s: %(cause)s", line=str(number), cause=cause))


def _margin(lines: list[str]) -> re.Pattern[str]:
    """Matches what stands before "Moves:", such as "> " or "[14:02] anna: ", at any time of day."""
    margin = next((match[1] for line in lines if (match := _MOVES_FIELD.match(line))), "")
    marks = re.findall(r"\d+|\S", margin.rstrip(MARKUP + " "))
    # Possessive, or a margin of many numbers would try every way to split a line of digits.
    return re.compile(
        "^" + "".join(r"\d++ ?" if mark.isdecimal() else f"{re.escape(mark)} ?" for mark in marks)
    )


def _sentences(lines: Sequence[TextLine]) -> Iterator[TextLine]:
    for number, text in lines:
        first, *others = _SENTENCE_END.split(text)
        yield TextLine(number, first)
        for sentence in others:
            yield from (TextLine(number, ""), TextLine(number, sentence))


def _is_gap(text: str) -> bool:
    """A blank line, a code fence, the dashes above a signature. One sign alone may be half a move."""
    return text not in ("+", "-") and not any(map(str.isalnum, text))


def _is_move(word: str) -> bool:
    try:
        parse_move(word)
    except NotationError:
        return False
    return True


def _is_name(word: str) -> bool:
    return word[0].isupper() and word[1:].islower()


def _is_prose(words: list[str], *, after_gap: bool) -> bool:
    if not words or MOVE_NUMBER.fullmatch(words[0]):
        return False
    first = words[0]
    if len(words) == 1:
        # A phone starts each line of moves with a capital too.
        return _is_name(first) and (after_gap or len(first) > _LONGEST_MOVE + 1)
    if _is_move(first) and not (after_gap and _is_name(first)):
        return False
    return max(map(len, words)) > _LONGEST_MOVE and 2 * sum(map(_is_move, words)) < len(words)


def _has_more_moves(text: str) -> bool:
    words = [word for word in words_of(text) if not MOVE_NUMBER.fullmatch(word)]
    is_signature = len(words) == 1 and _is_name(words[0])
    # A quoted line is an earlier message.
    if not words or is_signature or text.startswith(">"):
        return False
    return text.lower().startswith("moves:") or 2 * sum(map(_is_move, words)) > len(words)
