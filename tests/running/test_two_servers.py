"""Two servers that share only PostgreSQL and the secret key, with a player sent to each in turn."""

from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from itertools import cycle

import pytest

from drivers.remote import Browser
from drivers.table import Table, log_in, log_out, post, sign_up
from drivers.vectors import winning_moves
from tests.running.players import stored_commands

MOVES, NEW_GAMES, WRONG_PASSWORDS = 30, 3, 3
SETTINGS = {
    "CRESCENT_SECRET_KEY": "the same on both servers, and long enough to be accepted",
    "CRESCENT_LIMIT_MOVES": f"{MOVES},0.001",
    "CRESCENT_LIMIT_NEW_GAMES": f"{NEW_GAMES},0.001",
    "CRESCENT_LIMIT_LOGIN_FAILED": f"{WRONG_PASSWORDS}/h/key",
}


class BalancedBrowser(Browser):
    def __init__(self, sites):
        super().__init__(sites[0].url)
        self._urls = cycle(site.url for site in sites)

    def request(self, *arguments):
        self.url = next(self._urls)
        return super().request(*arguments)


@pytest.fixture(scope="module")
def sites(new_shared_site, postgres):
    """They start together on an empty database, which only one of them may migrate."""
    url = postgres.new_database()
    pair = [new_shared_site(url, env=SETTINGS) for _ in range(2)]
    for site in pair:
        site.launch()
    for site in pair:
        site.wait_until_up()
    assert sum(site.log.count("Migrating the database") for site in pair) == 1
    return pair


@pytest.fixture
def visitor(sites):
    return BalancedBrowser(sites)


def test_a_guest_plays_signs_up_and_logs_out(visitor, sites):
    commands = [*winning_moves()[:20], "undo", "resign"]
    Table(visitor).play(commands)
    assert sign_up(visitor, "traveller").status_code == 302
    assert [visitor.get("/stats.json").json()["played"] for _ in sites] == [1, 1]
    assert stored_commands(visitor) == [commands]
    log_out(visitor)
    assert [visitor.get("/stats.json").json()["played"] for _ in sites] == [0, 0]


def test_a_command_sent_to_both_at_once_is_stored_once(sites):
    first = Table(Browser(sites[0].url))
    second = deepcopy(first)
    second.client.url = sites[1].url
    moves = winning_moves()[:15]
    with ThreadPoolExecutor() as pool:
        for move in moves:
            answers = pool.map(Table.send, (first, second), (move, move))
            assert [answer.status_code for answer in answers] == [200, 200]
    assert stored_commands(first.client) == [moves]


def test_they_share_the_limit_on_moves(visitor):
    table = Table(visitor).play(["g+", "undo"] * (MOVES // 2))
    assert [table.send("g+").status_code for _ in range(2)] == [429, 429]


def test_they_share_the_limit_on_new_games(visitor):
    tables = [Table(visitor) for _ in range(NEW_GAMES + 2)]
    assert [table.send("g+").status_code for table in tables] == [200] * NEW_GAMES + [429, 429]


def test_they_share_the_count_of_wrong_passwords(visitor, sites):
    sign_up(Browser(sites[0].url), "forgetful")
    for _ in range(WRONG_PASSWORDS):
        assert (
            "do not match" in post(visitor, "/accounts/login/", {"login": "forgetful", "password": "x"}).text
        )
    for _ in sites:
        assert "Too many wrong passwords" in log_in(visitor, "forgetful").text
