import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.rules import (
    MAX_RECORD_MOVES,
    Record,
    RulesError,
    RuleSet,
    format_record,
    parse_command,
    parse_moves,
    parse_position,
    parse_record,
)
from tests.support.strategies import positions

TEXT = "Crescent 1\nRules: standard\nDeal: 1234\nMoves: g+ ie i- e-\no- ib\n"
RECORD = Record(RuleSet.STANDARD, 1234, parse_moves("g+ ie i- e- o- ib"))

SAME_RECORD = {
    "upper case": TEXT.upper(),
    "lower case": TEXT.lower(),
    "crlf": TEXT.replace("\n", "\r\n"),
    "cr": TEXT.replace("\n", "\r"),
    "bom": TEXT.encode("utf-8-sig"),
    "pasted bom": "\ufeff" + TEXT,
    "utf-16": TEXT.encode("utf-16"),
    "utf-16-be with bom": ("\ufeff" + TEXT).encode("utf-16-be"),
    "utf-16-le": TEXT.encode("utf-16-le"),
    "utf-16-be": TEXT.encode("utf-16-be"),
    "windows-1252": TEXT.replace("-", "–").encode("cp1252"),
    "blank lines": "\n\n" + TEXT.replace("\n", "\n \n"),
    "title": "Moves: my best game\nCrescent 2026\n" + TEXT,
    "spaces": TEXT.replace(" ", " \u00a0\t").replace("\n", "  \n  ").replace(":", " :"),
    "separators": TEXT.replace("g+ ie i- ", "g+,ie; i-, "),
    "dashes": TEXT.replace("i-", "i–").replace("e-", "e−"),
    "deal with marks": TEXT.replace("1234", "#1,234"),
    "no rules": TEXT.replace("Rules: standard\n", ""),
    "other keys": TEXT.replace("Moves", "Result: won\nDate: 2026-01-01 10:00\nMoves"),
    "moves below": TEXT.replace("Moves: ", "Moves:\n"),
}


@pytest.mark.parametrize("form", SAME_RECORD)
def test_forms_that_read_the_same(form):
    assert parse_record(SAME_RECORD[form]) == RECORD


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "The record is empty."),
        ("Deal: 1", 'starts with "Crescent 1"'),
        (TEXT.replace("Crescent 1", "Crescent 2"), 'Line 1: Record format "2" is unknown'),
        (TEXT.replace("standard", "house"), 'Line 2: "house" is not a rule set'),
        (TEXT.replace("1234", "1.234"), 'Line 3: "1.234" is not a deal number'),
        (TEXT.replace("Deal: 1234", "Deal 1234"), 'Line 3: "Deal 1234" should be "Key: value"'),
        (TEXT.replace("Deal: 1234", "Deal: 1\nDeal: 2"), "Line 4: Deal is given twice"),
        (TEXT.replace("Deal: 1234\n", ""), 'Line 3: A "Deal:" line must come before'),
        ("Crescent 1\nDeal: 1\n", 'without a "Moves:" line'),
        (TEXT.replace("ib", "iz"), 'Line 5, move 6: "iz" is not a move'),
        (TEXT.replace("ib", "undo"), 'move 6: "undo" is not a move'),
        ("Crescent 1\nDeal: 1\nMoves: g+ g+", "Move 2 (g+): The up foundation of clubs needs 2♣ next."),
        (b"\x89PNG\x00\x00\xd8", "not a text file"),
        (TEXT + " " * 2**20, "larger than 1 MB"),
        (TEXT + "r " * MAX_RECORD_MOVES, "at most 100,000 moves"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_bad_record_names_the_place_and_the_cause(text, cause):
    with pytest.raises(RulesError, match=re.escape(cause)):
        parse_record(text).final_position()


def test_the_longest_record_can_be_read_back():
    record = Record(RuleSet.CLASSIC, 999_999_999, parse_moves("xh+ xh-") * (MAX_RECORD_MOVES // 2))
    assert parse_record(format_record(record).replace("\n", "\r\n").encode("utf-16")) == record


@st.composite
def damaged(draw, texts):
    text = draw(texts)
    at = draw(st.integers(0, len(text)))
    return text[:at] + draw(st.text(max_size=4)) + text[at + draw(st.integers(0, 4)) :]


@pytest.mark.parametrize(
    ("parse", "inputs"),
    [
        (parse_command, st.text() | damaged(st.sampled_from(["ab", "xh+", "undo:12", "redo"]))),
        (parse_position, st.text() | damaged(positions().map(str))),
        (parse_record, st.binary() | damaged(st.just(TEXT)) | damaged(st.just(TEXT)).map(str.encode)),
    ],
    ids=["command", "position", "record"],
)
@given(data=st.data())
def test_any_input_is_read_or_refused_in_one_line(parse, inputs, data):
    try:
        value = parse(data.draw(inputs))
    except RulesError as error:
        message = str(error)
    else:
        assert parse(format_record(value) if isinstance(value, Record) else str(value)) == value
        return
    assert message.isprintable()
    assert len(message) < 200
