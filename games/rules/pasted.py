"""Telling a record from what mail and chat put around it.

A line that could be prose or mistyped moves counts as moves, so that it is refused and not dropped.
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from games.rules.errors import NotationError, quoted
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
_SENTENCE_END = re.compile(r"(?<=[^\d\s][.!?]) ")
_SEPARATOR = re.compile(r"[\s,;]+|(?<=\d[.)])")
_MOVE_NUMBER = re.compile(r"([0-9]{1,6})[.):]")
_WORD = re.compile(r"[^\W\d_]{3,}")
_COMMAND = re.compile(r"undo|redo|restart|reshuffle|resign", re.I)
_MOVES_RUN_TOGETHER = re.compile(r"(?:[a-p]{2}|r)+")


class TextLine(NamedTuple):
    number: int
    text: str
    is_apart: bool = False
    """Whether a blank line, a rule or a full stop comes before it."""


def record_lines(text: str) -> Iterator[TextLine]:
    """The lines after "Crescent 1" that are not blank, less any quote mark or speaker that it has too."""
    lines = [" ".join(line.split()) for line in _LINE_BREAK.split(text.translate(_PLAIN))]
    first, match = _find_first_line(lines)
    # Some chat programs put the whole record on one line.
    yield from (TextLine(first + 1, field) for field in _KEY.split(match[3] or "") if field)
    margin, is_apart = _margin_like(match[1]), False
    for number, line in enumerate(lines[first + 1 :], first + 2):
        if bare := margin.sub("", line):
            yield TextLine(number, bare, is_apart)
        is_apart = not bare


def move_words(lines: Iterable[TextLine]) -> Iterator[tuple[int, str]]:
    """Each word that stands for a move, with its line's number. The first line is the rest of "Moves:"."""
    count = label = 0
    for line in _before_prose(lines):
        for word in _words(line.text):
            if not (numbered := _MOVE_NUMBER.fullmatch(word)):
                count += 1
                yield line.number, word
            # People number each move, or each line.
            elif (given := int(numbered[1])) in (count + 1, label + 1):
                label = given
            else:
                raise NotationError(f"Line {line.number}, move {count + 1}: it is numbered {given}.")


def _find_first_line(lines: list[str]) -> tuple[int, re.Match[str]]:
    """One that stands alone, or else the last before the deal: a title or a subject may end the same way."""
    found = {index: match for index, line in enumerate(lines) if (match := _FIRST_LINE.fullmatch(line))}
    readable = {index: match for index, match in found.items() if match[2] == FORMAT_VERSION}
    if not found:
        raise NotationError('Line 1: a record starts with "Crescent 1", and no line says that.')
    if not readable:
        last = max(found)
        raise NotationError(
            f"Line {last + 1}: record format {quoted(found[last][2])} is unknown; this site reads 1."
        )
    alone = [index for index in readable if lines[index].lower() == f"crescent {FORMAT_VERSION}"]
    starts = (index for index in range(min(readable), len(lines)) if _START_FIELD.search(lines[index]))
    start = next(starts, len(lines))
    first = alone[0] if alone else max(index for index in readable if index <= start)
    return first, readable[first]


def _margin_like(margin: str) -> re.Pattern[str]:
    """Matches "> " or "[14:02] anna: " at the start of a line, whatever the time and the spacing."""
    marks = margin.replace(" ", "").rstrip(MARKUP)
    if marks[-1:].isalnum():
        marks = ""  # Only the start of a sentence.
    parts = [r"\d+" if part.isdecimal() else re.escape(part) for part in re.findall(r"\d+|.", marks)]
    return re.compile("^" + "".join(f"{part} ?" for part in parts))


def _before_prose(lines: Iterable[TextLine]) -> Iterator[TextLine]:
    sentences = (
        TextLine(line.number, text, line.is_apart or index > 0)
        for line in lines
        for index, text in enumerate(_SENTENCE_END.split(line.text))
    )
    yield next(sentences)
    is_ruled_off = False
    for sentence in sentences:
        if _is_rule(sentence.text):
            is_ruled_off = True
        elif _is_prose(sentence.text, sentence.is_apart) or (is_ruled_off and _is_name(sentence.text)):
            # Words in the middle of the moves are a mistake to report, not their end.
            if any(_resumes_record(later.text) for later in (sentence, *sentences)):
                yield sentence
            return
        else:
            yield sentence


def _words(text: str) -> list[str]:
    words = (word.strip(MARKUP + "•") for word in _SEPARATOR.split(text))
    return [word if _MOVE_NUMBER.fullmatch(word) else _unpunctuated(word) for word in words if word]


def _unpunctuated(word: str) -> str:
    return word.rstrip(MARKUP + ".!?…") or word


def _is_move(word: str) -> bool:
    try:
        parse_move(word)
    except NotationError:
        return False
    return True


def _is_rule(text: str) -> bool:
    """A code fence, the dashes above a signature, a row of emoji. One sign alone may be half a move."""
    return text not in ("+", "-") and not any(map(str.isalnum, text))


def _is_name(text: str) -> bool:
    return text[0].isupper() and text[1:2].islower()


def _is_prose(text: str, is_apart: bool) -> bool:
    first, *rest = words = _words(text)
    long_words = [word for word in _WORD.findall(text) if not _COMMAND.fullmatch(word)]
    if _MOVE_NUMBER.fullmatch(first) or not long_words:
        return False
    moves = sum(map(_is_move, words))
    # "Oh" and "no" are moves too.
    opens_like_moves = len(first) <= 2 and first not in ("I", "A", ">")
    if opens_like_moves and not (is_apart and (_is_name(first) or not _is_move(first))):
        return False
    if len(long_words) < moves + (not _is_name(first)):
        return False
    if any(len(word) >= 5 and not _MOVES_RUN_TOGETHER.fullmatch(word.lower()) for word in long_words):
        return True
    is_sentence = _is_name(first) or first in ("I", "A") or (is_apart and max(map(len, long_words)) > 3)
    return is_sentence and (bool(rest) or (is_apart and len(first) > 3 and _is_name(first)))


def _resumes_record(text: str) -> bool:
    """Whether this is more moves, or another record. A quoted one is an earlier message."""
    if text.startswith(">"):
        return False
    if text.lower().startswith("moves:"):
        return True
    moves = [] if _WORD.search(text) else list(filter(_is_move, _words(text)))
    return len(moves) > 1 or any(word.islower() for word in moves)
