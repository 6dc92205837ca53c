"""Records with mail or chat around them."""

import re
import textwrap
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.rules import NotationError, Record, RuleSet, deal, parse_moves, parse_record

FILES = sorted(Path(__file__).with_name("records").glob("record-*.txt"))
POSITION_FILES = sorted(Path(__file__).with_name("records").glob("position-*.txt"))
TEXT = "Crescent 1\nRules: standard\nDeal: 1\nMoves: g+ ie i- e- e- oh\no- ib ld\n"
MOVES = "g+ ie i- e- e- oh o- ib ld"
RECORD = Record(RuleSet.STANDARD, 1, parse_moves(MOVES))
HEAD = "Crescent 1\nDeal: 1\nMoves:"

RELATIVES = {
    "quoted twice": textwrap.indent(TEXT, "> > ").replace("> > D", ">>D") + ">\nThanks, I will try.",
    "quoted and rewrapped": textwrap.indent(TEXT, "> ").replace("ib ld", "ib\nld"),
    "quoted with bars": textwrap.indent(TEXT + "\n-- \nAnna", "| "),
    "above an earlier one": TEXT
    + "\nOn Friday you wrote:\n"
    + textwrap.indent(TEXT.replace("ld", "r"), "> "),
    "subject": "Subject: Crescent 1\n\nHi,\n" + textwrap.indent(TEXT, "> "),
    "speaker on each line": "".join(
        f"[14:{n:02}] <anna> {line}\n" for n, line in enumerate(TEXT.splitlines())
    ),
    "answered in chat": f"\u200e[1/2/26, 14:02] Anna: {TEXT}[1/2/26, 14:03] Ben: well played",
    "one line": "Try this: " + TEXT.replace("\n", " "),
    "tight fence": f"```{TEXT.strip()}```",
    "named fence": f"```text\n{TEXT}```\nwhat do you think",
    "bold": re.sub(r"(?m)^(Crescent 1|\w+:)", r"**\1**", TEXT),
    "quotation marks": f"“{TEXT.strip()}”",
    "sentence on the same line": TEXT.strip() + ". Can you beat that?",
    "numbered in a row": HEAD + "".join(f" {n}.{move}" for n, move in enumerate(MOVES.split(), 1)),
    "numbered by line": HEAD + "\n1) g+ ie i-\n2) e- e- oh\n3) o- ib ld",
    "bullets": HEAD + "".join(f"\n• {move}" for move in MOVES.split()),
    "blank line among the moves": TEXT.replace("\no-", "\n\no-"),
    **{
        ending: TEXT + ending
        for ending in (
            "Can you beat that?",
            "Sent from my phone",
            "Good luck",
            "\nOh well, your turn.",
            "\nI think g+ was a mistake",
            "\nis it winnable?",
            "\nnice one",
            "\nCheers,\nAl",
            "\nAnna",
            "\nПопробуй выиграть",
            "🎉",
            "-- \nJo\n+44 20 7946 0000",
            "________\nFrom: Ben",
        )
    },
}


@pytest.mark.parametrize("text", [file.read_text() for file in FILES], ids=[file.stem for file in FILES])
def test_the_sample_files_read_the_same(text):
    assert parse_record(text) == RECORD


@pytest.mark.parametrize("file", POSITION_FILES, ids=lambda file: file.stem)
def test_a_position_reads_the_same_however_it_is_typed(file):
    assert parse_record(file.read_bytes()) == Record.starting_from(deal(1))


def test_piles_alone_take_the_records_rules_and_must_be_a_fresh_game():
    piles = str(deal(1)).split()[-1].replace("/", "\n")
    record = parse_record(f"Crescent 1\nRules: classic\nPosition:\n{piles}\nMoves:")
    assert record.start == deal(1, RuleSet.CLASSIC)
    with pytest.raises(NotationError, match="each must hold six"):
        parse_record(piles.replace("JD\n", "\nJD", 1))


@pytest.mark.parametrize(
    ("text", "left_out"),
    [
        (TEXT, ()),
        (f"```\n{TEXT}```", ()),
        (TEXT + "\nEd", ("Ed",)),
        (
            f"Hello,\nHere it is: {TEXT}\n-- \nSam\nSent from my phone",
            ("Hello,", "Here it is:", "Sam", "Sent from my phone"),
        ),
    ],
)
def test_the_reader_says_what_it_left_out(text, left_out):
    assert parse_record(text).left_out == left_out


def test_a_move_that_a_phone_capitalised_is_still_a_move():
    assert parse_record(TEXT.replace(" ib ld", "\nIb\nLd")) == RECORD


@pytest.mark.parametrize("form", RELATIVES)
def test_their_relatives_read_the_same(form):
    assert parse_record(RELATIVES[form]) == RECORD


@pytest.mark.parametrize("gap", ["", "\n", "```\n"])
@pytest.mark.parametrize(
    "slip",
    ["iz", "zzz", "ldd", "ibld", "ohibld", "q+", "0-", "-", "undo", "restart", "аb", "ldd ibb", "oops ib ld"],
)
def test_a_last_line_of_mistyped_moves_is_refused_by_its_number(gap, slip):
    with pytest.raises(NotationError, match="move 10: "):
        parse_record(TEXT + gap + slip + "\n\nCan you beat that?")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (TEXT + "dl can you beat that?", 'Line 6, move 11: "can" is not a move'),
        (TEXT + "\nAnd then later:\ndl ld", 'Line 7, move 10: "And" is not a move'),
        (TEXT + "\n" + TEXT, 'Line 7, move 10: "Crescent" is not a move'),
        (HEAD + "\n1. g+\n2. whoops", 'Line 5, move 2: "whoops" is not a move'),
        (HEAD + "\n1. g+\n3. i-", "Line 5, move 2: It is numbered 3"),
        (HEAD + " none so far", 'Line 3, move 1: "none" is not a move'),
    ],
)
def test_no_move_is_dropped_with_the_words_around_it(text, cause):
    with pytest.raises(NotationError, match=re.escape(cause)):
        parse_record(text)


@given(
    file=st.sampled_from(FILES),
    move=st.sampled_from([("ie", 2), ("oh", 6), ("o-", 7), ("ib", 8), ("ld", 9)]),
    slip=st.from_regex(r"[q-z0-9][a-z0-9+-]{1,2}|[a-p][q-z0-9]?", fullmatch=True).filter(
        lambda word: word[0] != "x" and not word.isdigit()
    ),
)
def test_a_slip_in_any_sample_is_refused_by_its_number(file, move, slip):
    word, number = move
    with pytest.raises(NotationError, match=f"move {number}: "):
        parse_record(re.sub(rf"(?<=\s){word}(?=[\s.])", slip, file.read_text()))


def test_a_margin_of_many_numbers_does_not_hang_the_reader():
    margin = "1 " * 90 + "> "
    record = parse_record(f"Crescent 1\nDeal: 1\n{margin}Moves: {MOVES}\n\n{'1' * 200} people like this")
    assert record == RECORD
