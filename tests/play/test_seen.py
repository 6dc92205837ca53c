"""Whatever shows a player something of a deal leaves its mark on their games of it."""

import pytest
from django.urls import reverse

from drivers.stored_games import store_game
from drivers.table import Table, log_in, post
from drivers.vectors import winning_moves
from games import catalogue
from games.catalogue import Level
from games.play import seen
from games.replay.packing import pack
from games.rules import Record, RuleSet, deal, format_record, parse_moves, positions_along, replay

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


@pytest.mark.parametrize("played", [1, 20, 90, len(WIN) - 20])
def test_a_pasted_position_is_traced_to_its_game_from_behind_or_ahead(user, played):
    game = store_game(user.player_id, WIN[:played])
    for moves in (0, played // 2, played, played + 2, played + 8):
        cost = seen.cost_of_looking(user.player_id, Record.starting_from(position_after(WIN[:moves])))
        assert (cost.deal.deal, cost.unfinished) == (1, game)


@pytest.mark.parametrize("level", [Level.GENTLE, Level.HARD])
def test_a_position_of_another_deal_is_not_traced_to_a_game(user, level):
    own, *others = catalogue.deals(RuleSet.STANDARD, level)[:6]
    store_game(user.player_id, "r", deal=own)
    for number in others:
        positions = list(positions_along(deal(number), catalogue.lookup(RuleSet.STANDARD, number).line))
        costs = (seen.cost_of_looking(user.player_id, Record.starting_from(each)) for each in positions[::15])
        assert not any(cost and cost.unfinished for cost in costs)


@pytest.mark.parametrize(("level", "moves"), [(Level.GENTLE, 0), (Level.EASY, 2)])
def test_exploring_the_pasted_opening_of_a_deal_makes_it_a_repeat(guest, level, moves):
    number = catalogue.deals(RuleSet.STANDARD, level)[0]
    pasted = replay(deal(number), catalogue.lookup(RuleSet.STANDARD, number).line[:moves])
    url = reverse("explore", args=[pack(Record.starting_from(pasted))])
    assert f'href="/deal/{number}/">Play it first' in guest.get(url).text
    post(guest, url, {"price": "repeat"})
    assert Table(guest, f"/deal/{number}/").play("r").game.is_repeat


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
