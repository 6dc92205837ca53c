"""Records and games that start from a position."""

import json
import re
import textwrap

import pytest

from drivers.table import Table, post
from drivers.vectors import winning_moves
from games.management.audit import audit_games
from games.models import Game, SeenWin
from games.replay.forms import RecordForm
from games.rules import NotationError, Record, deal, format_record, parse_moves, parse_record, replay

WIN = winning_moves()
START = replay(deal(1), parse_moves(" ".join(WIN[:30])))
RECORD = Record.starting_from(START, parse_moves(" ".join(WIN[30:33])))
TEXT = f"Crescent 1\nPosition: {START}\nMoves: {' '.join(WIN[30:33])}"


def test_a_record_from_a_position_reads_back_even_when_mail_wraps_it():
    wrapped = "\n".join(f"> {part}" for line in TEXT.splitlines() for part in textwrap.wrap(line, 60))
    for text in (TEXT, TEXT.lower(), wrapped, format_record(RECORD)):
        assert parse_record(text) == RECORD
    assert (RECORD.start, RECORD.deal) == (START, None)


def test_beside_a_deal_a_position_is_only_a_note():
    assert parse_record("Crescent 1\nPosition: good\nDeal: 7\nMoves:").start == deal(7)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("7D", "7S", "Line 2: The piles hold 3 of 7S, but the foundations need 2."),
        ("7D", "7X", 'Line 2: "7X" is not a card.'),
        ("/", "", "Line 2: A position has 16 piles, not 15."),
        (
            "Position",
            "Rules: classic\nPosition",
            'Line 3: The position is standard, but "Rules:" says classic.',
        ),
        ("Moves", "Position: x\nMoves", "Line 3: Position is given twice."),
    ],
)
def test_an_invalid_position_names_what_is_wrong(old, new, cause):
    with pytest.raises(NotationError, match=re.escape(cause)):
        parse_record(TEXT.replace(old, new, 1))


def test_it_is_imported_played_on_replayed_shared_and_exported(guest):
    opened = post(guest, "/records/", {"text": TEXT}, follow=True)
    assert f'name="position" value="{START}"' in opened.text
    fields = {"rules": "standard", "position": str(START), "moves": " ".join(WIN[30:33])}
    table = Table(guest, post(guest, "/games/practice/", fields).url)
    assert table.state["position"] == str(RECORD.final_position())
    table.send_batch(" ".join(WIN[33:]))
    game = table.game
    assert (game.status, game.moves, game.start_position) == ("won", len(WIN) - 30, START)
    assert [result.problems for result in audit_games()] == [[]]

    post(guest, f"/games/{game.id}/share/")
    url = game.get_absolute_url()
    for page in (url, f"{url}replay/", game.share_link.get_absolute_url(), "/games/?sort=deal"):
        text = guest.get(page).text
        assert "Custom position" in text
        assert "None" not in text
    assert parse_record(guest.get(f"{url}record.txt").text) == game.record
    (exported,) = json.loads(guest.get("/data/everything.json").getvalue())["games"]
    assert (exported["deal"], exported["start"]) == (None, str(START))


def test_it_counts_nowhere_but_shows_the_deal_that_starts_there(guest):
    before = guest.get("/stats.json").json()
    for _ in range(2):
        table = Table(guest, f"/position/?start={deal(1)}")
        assert table.send_batch(" ".join(WIN[:100]) + " resign").status_code == 200
    post(guest, "/records/", {"text": f"Crescent 1\nPosition: {deal(1)}\nMoves: {' '.join(WIN)}"})
    assert guest.get("/stats.json").json() == before
    Table(guest).play("g+")
    assert Game.objects.get(is_repeat=True).deal == 1
    assert SeenWin.objects.get().deal == 1


def test_a_board_is_refused_for_a_position_that_is_invalid_or_won(guest):
    won = replay(deal(1), parse_moves(" ".join(WIN)))
    for start, cause in [("standard 3", "five parts"), (won, "already won")]:
        response = guest.get("/position/", {"start": str(start)})
        assert response.status_code == 400
        assert cause in response.text


def test_the_forms_examples_open_and_other_text_is_named(guest):
    for example in (RecordForm.example_record, RecordForm.example_position):
        assert example in guest.get("/records/").text
        assert post(guest, "/records/", {"text": example}).status_code == 302
    opened = post(guest, "/records/", {"text": f"{TEXT}\n\nFrom <b>Sam</b>"}, follow=True)
    assert "This text was left out: &quot;From &lt;b&gt;Sam&lt;/b&gt;&quot;" in opened.text
