import re
import zlib
from html import unescape

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils.http import urlsafe_base64_encode
from hypothesis import given

from accounts.models import Player
from drivers.stored_games import long_line, store_game
from drivers.table import Table, post
from drivers.vectors import winning_moves
from games.models import Game, SeenWin
from games.replay.packing import MOST_LINKED_MOVES, pack, unpack
from games.rules import MAX_RECORD_BYTES, NotationError, Record, RuleSet, parse_moves, parse_record
from tests.support.replays import position_after, shown_position
from tests.support.strategies import records


def text_of(moves):
    return f"Crescent 1\nDeal: 1\nMoves: {' '.join(moves)}\n"


def address_of(moves):
    return f"/records/{pack(Record(RuleSet.STANDARD, 1, parse_moves(' '.join(moves))))}/"


def test_a_download_is_the_final_line_with_result_and_local_date(member, user):
    game = store_game(user.player_id, "g+ r undo ie resign", rules="classic")
    member.cookies["time_zone"] = "Pacific/Kiritimati"
    response = member.get(f"/games/{game.id}/record.txt")
    assert response.text.splitlines() == [
        "Crescent 1",
        "Rules: classic",
        "Deal: 1",
        "Result: Given up, 9 of 104 cards home",
        "Date: 2026-03-11",
        "Moves: g+ ie",
    ]
    assert response["Content-Type"] == "text/plain; charset=utf-8"
    assert response["Content-Disposition"] == 'attachment; filename="crescent-1-2026-03-11.txt"'
    assert parse_record(response.content) == game.record


def test_a_pasted_record_gets_an_address_that_anyone_can_open(guest, client):
    url = post(guest, "/records/", {"text": "Look!\r\n\r\ncrescent 1\r\nDEAL: #1\r\nMoves: G+, ie; i–"}).url
    assert shown_position(client.get(url + "?move=3")) == position_after("g+ ie i-")
    assert not Player.objects.exists()
    assert not Game.objects.exists()


def test_an_uploaded_file_wins_over_text_left_in_the_box(guest):
    upload = SimpleUploadedFile("game.txt", text_of(["g+"]).encode("utf-16"))
    assert post(guest, "/records/", {"text": "left over", "file": upload}).url == address_of(["g+"])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "The record is empty."),
        ("\n\nCrescent 1\nDeal: 0\nMoves:", 'Line 4: "0" is not a deal number'),
        (text_of(["g+", "</textarea>"]), 'Line 3, move 2: "</textarea>" is not a move.'),
        (text_of(["g+", "ab"]), "Move 2 (ab): J♦ can't go on 5♦"),
    ],
)
def test_a_bad_record_is_explained_and_kept(guest, text, cause):
    response = post(guest, "/records/", {"text": text})
    assert response.status_code == 400
    assert cause in unescape(response.text)
    assert unescape(re.search(r"<textarea[^>]*>\n(.*?)</textarea>", response.text, re.DOTALL)[1]) == text


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"\x89PNG\x81\x8d", "not a text file"),
        (b" " * (MAX_RECORD_BYTES + 1), "larger than"),
    ],
    ids=["empty", "binary", "large"],
)
def test_a_bad_file_is_explained(guest, content, cause):
    response = post(guest, "/records/", {"file": SimpleUploadedFile("game.txt", content)})
    assert response.status_code == 400
    assert cause in response.text


def test_past_the_rate_limit_the_text_is_kept(guest, settings):
    settings.RATE_LIMITS = {**settings.RATE_LIMITS, "records": (1, 0.001)}
    first, second = (post(guest, "/records/", {"text": text_of(["r", "r"])}) for _ in range(2))
    assert (first.status_code, second.status_code) == (302, 429)
    assert "Moves: r r" in second.text
    assert int(second["Retry-After"]) > 0


def test_a_record_too_long_for_an_address_is_shown_at_once_and_seeks_by_post(guest):
    line = long_line(MOST_LINKED_MOVES + 1)
    response = post(guest, "/records/", {"text": text_of(line)})
    (packed,) = re.findall(r'name="packed" value="([^"]+)"', response.text)
    response = post(guest, "/records/", {"packed": packed, "move": 1000})
    assert shown_position(response) == position_after(line[:1000])
    assert guest.get(address_of(line)).status_code == 400


def test_a_damaged_or_illegal_link_is_explained(guest):
    for url, cause in [
        (address_of(["g+", "ie"])[:-4] + "/", "cut short"),
        (address_of(["ab"]), "Move 1 (ab)"),
    ]:
        response = guest.get(url)
        assert response.status_code == 400
        assert cause in response.text


@given(records())
def test_packing_round_trips(record):
    assert unpack(pack(record)) == record


def test_a_packed_record_cannot_swell_past_the_limit():
    with pytest.raises(NotationError, match="damaged"):
        unpack(urlsafe_base64_encode(zlib.compress(b"standard 1" + b" " * 2 * MAX_RECORD_BYTES)))


def test_opening_a_win_counts_nowhere_but_makes_the_deal_a_repeat(guest):
    post(guest, "/records/", {"text": text_of(winning_moves())}, follow=True)
    assert not Game.objects.exists()
    assert Table(guest).play("g+").game.is_repeat


def test_a_link_to_a_win_is_noted_only_for_a_stored_player(guest):
    guest.get(address_of(winning_moves()))
    assert not Player.objects.exists()
    Table(guest, "/deal/2/").play("r")
    guest.get(address_of(winning_moves()[:-1]))
    assert "count as a repeat" in guest.get(address_of(winning_moves())).text
    assert not SeenWin.objects.exists()
    post(guest, address_of(winning_moves()))
    assert SeenWin.objects.get().deal == 1
