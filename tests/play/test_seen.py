"""Whatever shows a player something of a deal leaves its mark on their games of it."""

import pytest
from django.urls import reverse

from drivers.stored_games import store_game
from drivers.table import Table, log_in, post
from drivers.vectors import winning_moves
from games.play import seen
from games.replay.packing import pack
from games.rules import Record, deal, format_record, parse_moves, replay

WIN = winning_moves()


def position_after(moves):
    return replay(deal(1), parse_moves(" ".join(moves)))


def finish(table):
    assert table.send_batch(" ".join(WIN[table.seq :])).status_code == 200
    return table.game


def test_a_win_in_a_second_tab_leaves_no_clean_first_try(guest):
    first = Table(guest).play(WIN[:1])
    finish(Table(guest))
    game = finish(first)
    assert (game.status, game.hints, game.is_repeat, game.is_clean_win) == ("won", 1, True, False)


def test_a_later_win_does_not_wipe_out_a_first_try_that_was_lost(guest):
    first = Table(guest).play(WIN[:1])
    finish(Table(guest))
    assert not first.play("resign").game.is_repeat


def test_a_second_tab_that_is_only_looked_at_costs_nothing(guest):
    first = Table(guest).play(WIN[:1])
    Table(guest)
    Table(guest, "/deal/2/").play("r")
    assert finish(first).is_clean_win


def test_each_hint_in_a_second_tab_counts_in_the_unfinished_games_of_its_deal(guest):
    ended, first = Table(guest).play("r resign"), Table(guest).play(WIN[:1])
    other_deal, second = Table(guest, "/deal/2/").play("r"), Table(guest)
    for move in WIN[:2]:
        post(guest, f"/games/{second.state['game']}/hint/", second.hidden | {"seq": second.seq})
        second.play(move)
    assert [table.game.hints for table in (ended, first, other_deal, second)] == [0, 2, 0, 2]


def test_exploring_a_pasted_position_asks_first_and_is_then_a_hint(guest):
    table = Table(guest).play(WIN[:3])
    url = reverse("explore", args=[pack(Record.starting_from(position_after(WIN[:3])))])
    assert "counts as a hint" in guest.get(url).text
    post(guest, url, {"price": table.game.id.hex})
    assert (table.game.hints, "counts as a hint" in guest.get(url).text) == (1, False)


@pytest.mark.parametrize(
    ("moves", "is_known"), [(0, True), (12, True), (20, True), (21, True), (40, False)], ids=str
)
def test_a_pasted_position_is_traced_to_the_game_that_it_came_from(user, moves, is_known):
    game = store_game(user.player_id, WIN[:20])
    cost = seen.cost_of_looking(user.player_id, Record.starting_from(position_after(WIN[:moves])))
    assert cost == (seen.Cost(1, game) if is_known else None)


def test_playing_on_from_a_pasted_position_is_a_hint(guest):
    table = Table(guest).play(WIN[:3])
    Table(guest, f"/position/?start={deal(2)}").play("r")
    practice = Table(guest, f"/position/?start={table.state['position'].replace('standard', 'classic')}")
    assert table.game.hints == 0
    practice.play(WIN[3:5])
    assert table.game.hints == 1


def test_a_deal_practised_as_a_position_is_then_a_repeat(guest):
    Table(guest, f"/position/?start={deal(1)}").play("r")
    assert Table(guest).play("r").game.is_repeat


def test_a_record_that_wins_from_a_pasted_position_is_a_win_shown(guest):
    table = Table(guest).play(WIN[:3])
    record = Record.starting_from(position_after(WIN[:3]), parse_moves(" ".join(WIN[3:])))
    assert post(guest, "/records/", {"text": format_record(record)}, follow=True).status_code == 200
    assert table.game.hints == 1


def test_what_was_seen_as_a_guest_counts_after_logging_in(guest, user):
    unfinished = store_game(user.player_id, WIN[:1])
    won = finish(Table(guest))
    log_in(guest)
    for game in (unfinished, won):
        game.refresh_from_db()
    assert (unfinished.hints, won.is_repeat) == (1, True)
