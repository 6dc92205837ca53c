"""Requests that arrive together, each on its own thread and database connection."""

import copy
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from accounts.players import claim_guest
from drivers.table import Table, post
from drivers.waiting import wait_for
from games.models import Game, LogEntry
from games.play import commands, seen
from tests.support.locks import someone_waits_for_a_lock

pytestmark = pytest.mark.django_db(transaction=True)


def together(*calls):
    barrier = Barrier(len(calls))

    def run(call):
        barrier.wait()
        try:
            return call()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


def another_tab(table):
    tab = copy.copy(table)
    tab.client = type(table.client)(enforce_csrf_checks=True)
    tab.client.cookies = copy.deepcopy(table.client.cookies)
    return tab


def sender(table, move):
    tab = another_tab(table)
    return lambda: tab.send(move).status_code


@pytest.mark.parametrize("opening", [[], ["g+"]], ids=["first command", "later command"])
class TestOneGame:
    def test_copies_of_a_command_are_all_answered_and_stored_once(self, guest, opening):
        table = Table(guest).play(opening)
        assert together(*(sender(table, "r") for _ in range(6))) == [200] * 6
        assert Game.objects.get().line.position.reshuffles_left == 2
        assert LogEntry.objects.count() == len(opening) + 1

    def test_of_different_commands_one_wins(self, guest, opening):
        table = Table(guest).play(opening)
        moves = ["r", "ie", "dl", "fn", "hk", "oh"]
        statuses = together(*(sender(table, move) for move in moves))
        assert sorted(statuses) == [200] + [409] * 5
        assert [entry.command for entry in table.game.log.all()] == [*opening, moves[statuses.index(200)]]

    def test_a_command_during_a_login_is_moved_with_the_game_or_refused(self, guest, user, opening):
        table = Table(guest).play(opening)
        status, _ = together(sender(table, "r"), lambda: claim_guest(table.hidden["player"], user))
        assert status in (200, 404)
        assert LogEntry.objects.count() == len(opening) + (status == 200)
        assert not Game.objects.exclude(player_id=user.player_id).exists()


@pytest.mark.parametrize("opening", [[], ["g+"]], ids=["first command", "later command"])
class TestWhileACommandIsJudged:
    @pytest.fixture
    def meanwhile(self, monkeypatch):
        """Runs a call to its end, on another connection, after the next command's game has been read."""

        def arrange(call):
            def judge(*args, **options):
                monkeypatch.undo()
                together(call)
                return commands.apply_command(*args, **options)

            monkeypatch.setattr(commands, "apply_command", judge)

        return arrange

    def test_no_lock_holds_up_another_tab_whose_command_then_stands(self, guest, opening, meanwhile):
        table = Table(guest).play(opening)
        meanwhile(sender(table, "ie"))
        assert table.send("r").status_code == 409
        assert [entry.command for entry in table.game.log.all()] == [*opening, "ie"]

    def test_its_own_retry_may_be_stored_first(self, guest, opening, meanwhile):
        table = Table(guest).play(opening)
        meanwhile(sender(table, "r"))
        assert table.send("r").status_code == 200
        assert [entry.command for entry in table.game.log.all()] == [*opening, "r"]

    def test_a_login_takes_the_game_away(self, guest, user, opening, meanwhile):
        table = Table(guest).play(opening)
        meanwhile(lambda: claim_guest(table.hidden["player"], user))
        assert table.send("r").status_code == 404
        assert LogEntry.objects.count() == len(opening)


def test_of_two_games_begun_together_on_one_deal_one_is_the_repeat(guest):
    assert together(sender(Table(guest), "r"), sender(Table(guest), "r")) == [200, 200]
    assert sorted(Game.objects.values_list("is_repeat", flat=True)) == [False, True]


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has one writer at a time.")
@pytest.mark.parametrize("other_help", ["hint", "light"])
def test_help_in_two_games_of_one_deal_does_not_deadlock(guest, monkeypatch, other_help):
    tabs = [another_tab(Table(guest).play("g+")) for _ in range(2)]
    before, arrived, help_other_games = [tab.game.hints for tab in tabs], [], seen._help_other_games

    def meet(game):
        arrived.append(game)
        wait_for(lambda: len(arrived) == 2 or someone_waits_for_a_lock(), "the other request")
        help_other_games(game)

    def asker(tab, kind):
        url, form = f"/games/{tab.state['game']}/{kind}/", tab.hidden | {"seq": tab.seq}
        return lambda: post(tab.client, url, form, headers={"HX-Request": "true"}).status_code

    monkeypatch.setattr(seen, "_help_other_games", meet)
    assert together(asker(tabs[0], "light"), asker(tabs[1], other_help)) == [200, 200]
    assert [tab.game.hints for tab in tabs] == [hints + 2 for hints in before]
