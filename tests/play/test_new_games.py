"""Which game a visitor is given, and what starting one does to the others."""

from uuid import UUID

import pytest
from django.test import Client

from drivers.table import Table, log_in, log_out, post
from drivers.vectors import winning_moves
from games import catalogue
from games.catalogue import Level
from games.models import Game
from games.play.dealing import next_deal
from games.play.practice import start_practice
from games.play.seen import note_win_shown
from games.rules import IllegalMoveError, Record, RuleSet, parse_moves


def test_a_new_visitor_gets_a_gentle_deal_that_holds_still_until_played(guest):
    table = Table(guest, "/")
    assert Table(guest, "/").state["position"] == table.state["position"]
    assert table.play("r").game.level == "gentle"


def test_home_resumes_the_unfinished_game_played_last(guest):
    first, second = Table(guest).play("g+"), Table(guest, "/deal/2/").play("r")
    assert Table(guest, "/").state == second.state
    assert Table(guest, "/").state != first.play("r").play("resign").state
    assert Table(guest, "/").state == second.state
    third = Table(guest, "/deal/3/").play("r")
    second.play("undo")
    assert Table(guest, "/").state == second.state
    assert third.game.status == "playing"


def test_a_game_resumes_on_another_device_after_login(member):
    table = Table(member).play("g+ r undo")
    other = Client(enforce_csrf_checks=True)
    log_in(other)
    assert Table(other, "/").play("redo").seq == table.seq + 1


@pytest.mark.parametrize(
    ("url", "status"),
    [("/deal/0/", 404), ("/deal/1000000000/", 404), ("/deal/1900000000/", 404), ("/deal/1/?rules=x", 400)],
)
def test_a_bad_deal_address_is_refused(guest, url, status):
    assert guest.get(url).status_code == status


@pytest.mark.parametrize(("agreed", "status"), [(True, "given-up"), (False, "playing")])
def test_new_game_gives_up_only_what_the_player_agreed_to(guest, agreed, status):
    table = Table(guest).play("g+")
    post(guest, "/games/new/", {"give_up": table.state["game"]} if agreed else {})
    assert table.game.status == status
    assert table.game.log.last().command == ("resign" if agreed else "g+")


def test_new_game_cannot_give_up_another_players_game(guest, member):
    table = Table(member).play("g+")
    post(guest, "/games/new/", {"give_up": table.state["game"]})
    assert table.game.status == "playing"


def test_a_mistyped_deal_number_gives_nothing_up(guest):
    table = Table(guest).play("g+")
    response = post(guest, "/games/new/", {"give_up": table.state["game"], "deal": "12x"})
    assert response.status_code == 400
    assert "not a deal number" in response.text
    assert table.game.status == "playing"


def test_the_choices_of_a_new_game_are_kept_for_the_next(guest):
    url = post(guest, "/games/new/", {"rules": "classic", "level": "hard"}).url
    for address in (url, "/"):
        game = Table(guest, address).play("r resign").game
        assert (game.rules, game.level) == ("classic", "hard")


def test_no_deal_repeats_until_its_level_is_used_up(guest, monkeypatch):
    pool = catalogue.deals(RuleSet.STANDARD, Level.GENTLE)[:3]
    monkeypatch.setattr(catalogue, "deals", lambda rules, level: pool)
    dealt = [Table(guest, "/").play("r resign").game.deal for _ in range(2 * len(pool))]
    assert sorted(dealt[: len(pool)]) == sorted(dealt[len(pool) :]) == sorted(pool)
    player_id = Game.objects.first().player_id
    assert pool[0] not in {next_deal(player_id, RuleSet.STANDARD, "gentle", skip=pool[0]) for _ in range(20)}


def test_a_repeat_is_the_same_deal_under_the_same_rules(guest):
    games = [Table(guest, url).play("r").game for url in ("/deal/1/", "/deal/1/?rules=classic", "/deal/1/")]
    assert [game.is_repeat for game in games] == [False, False, True]


def test_playing_a_deal_again_as_a_guest_is_still_a_repeat_after_login(member):
    first = Table(member).play("r")
    log_out(member)
    second = Table(member).play("r")
    log_in(member)
    assert (first.game.is_repeat, second.game.is_repeat) == (False, True)


def test_a_win_shown_to_a_guest_makes_a_repeat_for_their_account(guest, user):
    note_win_shown(UUID(Table(guest).hidden["player"]), Record(RuleSet.STANDARD, 1, ()))
    log_in(guest)
    assert Table(guest).play("r").game.is_repeat


def test_practice_starts_inside_a_game_and_counts_as_a_hint_there(member, user):
    source = Table(member).play("g+ r")
    practice = start_practice(user.player_id, source.game.record)
    table = Table(member, practice.get_absolute_url())
    assert table.state["position"] == source.state["position"]
    assert table.send("undo").status_code == 422
    assert table.play("r restart").state["position"] == source.state["position"]
    assert source.game.hints == 1
    assert list(Game.objects.counted()) == [source.game]


def test_a_won_position_cannot_be_practised(user):
    with pytest.raises(IllegalMoveError, match="already won"):
        start_practice(user.player_id, Record(RuleSet.STANDARD, 1, parse_moves(" ".join(winning_moves()))))
