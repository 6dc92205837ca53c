"""The status table of the command route, row by row."""

import pytest
from django.contrib.sessions.models import Session
from django.test import Client

from accounts.models import Allowance, Player
from drivers.table import BoardPage, Table, log_out, sign_up
from drivers.vectors import WINS, winning_moves
from games.models import Game, LogEntry
from games.rules import deal


def stored_rows():
    return [model.objects.count() for model in (Game, LogEntry, Player, Session, Allowance)]


def test_looking_stores_nothing(guest):
    for url in ("/", "/deal/7/", "/deal/7/?rules=classic"):
        Table(guest, url)
    assert not any(stored_rows())


def test_the_first_command_stores_the_game_under_the_id_of_its_page(guest):
    table = Table(guest)
    minted = table.state["game"]
    table.play("g+")
    assert str(Game.objects.get().id) == minted
    assert Table(guest, f"/games/{minted}/").state == table.state == Table(guest, "/").state


@pytest.mark.parametrize("win", [WINS[0], WINS[-1]], ids=["standard", "classic"])
def test_a_win_is_stored_with_its_last_move(guest, win):
    table = Table(guest, f"/deal/{win['deal']}/?rules={win['rules']}").play(win["moves"].upper())
    assert table.state["status"] == "won"
    assert " ".join(table.game.log.values_list("command", flat=True)) == win["moves"]
    assert (table.game.cards_home, table.game.is_clean_win) == (104, True)


@pytest.mark.parametrize(
    ("move", "seq"),
    [
        ("", 0),
        ("zz", 0),
        ("undo:0", 0),
        ("undo:-1", 0),
        ("g+ ie", 0),
        ("\0", 0),
        ("g+", ""),
        ("g+", "-1"),
        ("g+", "²"),
    ],
)
def test_what_is_no_command_is_a_400(guest, move, seq):
    assert Table(guest).send(move, seq).status_code == 400
    assert not any(stored_rows())


def test_past_the_rate_limit_is_a_429_that_comes_before_a_retry(guest, settings):
    settings.RATE_LIMITS = {**settings.RATE_LIMITS, "moves": (2, 0.001)}
    table = Table(guest).play("g+ ie")
    for move, seq in [("i-", 2), ("ie", 1), ("i-", 9)]:
        response = table.send(move, seq)
        assert response.status_code == 429
        assert 900 < int(response["Retry-After"]) <= 1000
    assert table.send("zz").status_code == 400
    assert table.game.log.count() == 2


@pytest.mark.parametrize("limit", ["new games", "new games per address"])
def test_new_games_are_limited(guest, settings, limit):
    settings.RATE_LIMITS = {**settings.RATE_LIMITS, limit: (1, 0.001)}
    first = Table(guest).play("g+")
    assert Table(guest).send("g+").status_code == 429
    first.play("ie")
    assert Game.objects.count() == 1


@pytest.mark.parametrize("commands", ["g+", "g+ undo", "g+ r", "g+ resign", "g+ ie undo:2 redo"])
def test_a_retry_is_answered_and_not_stored_again(guest, commands):
    table = Table(guest).play(commands)
    before = table.state
    assert table.send(commands.split()[-1].upper(), table.seq - 1).status_code == 200
    assert table.state == before
    assert LogEntry.objects.count() == len(commands.split())


@pytest.mark.parametrize(("move", "seq"), [("r", 1), ("g+", 0), ("i-", 3), ("ab", 10**20)])
def test_any_other_seq_is_a_409_with_the_current_board(guest, move, seq):
    table = Table(guest).play("g+ ie")
    before = table.state
    assert table.send(move, seq).status_code == 409
    assert table.state == before
    assert LogEntry.objects.count() == 2


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("ab", "one rank higher or lower"),
        ("undo", "nothing to undo"),
        ("restart", "nothing to undo"),
        ("redo", "nothing to redo"),
        ("resign", "no game to end"),
        ("xh+", "only under classic rules"),
    ],
)
def test_a_refused_first_command_gives_the_reason_and_stores_nothing(guest, move, reason):
    table = Table(guest)
    response = table.send(move)
    assert (response.status_code, table.seq) == (422, 0)
    assert reason in response.text
    assert not any(stored_rows())


@pytest.mark.parametrize("ending", [winning_moves(), ["g+", "resign"]], ids=["won", "given-up"])
def test_a_finished_game_never_changes(guest, ending):
    table = Table(guest).play(ending)
    row = Game.objects.values().get()
    for move in ("undo", "redo", "restart", "resign", "r", "ie"):
        assert table.send(move).status_code == 422
    assert Game.objects.values().get() == row


def test_undo_redo_and_restart_move_along_one_line(guest):
    table = Table(guest).play("g+ r")
    reshuffled = table.state["position"]
    assert table.send("undo:3").status_code == 422
    assert table.play("restart").state["position"] == str(deal(1))
    assert table.play("redo redo").state["position"] == reshuffled
    assert table.play("undo ie").send("redo").status_code == 422
    assert table.seq == 7


def test_a_full_game_can_still_be_given_up(guest, settings):
    settings.MAX_COMMANDS_PER_GAME = 2
    table = Table(guest).play("g+ ie")
    response = table.send("undo")
    assert response.status_code == 422
    assert "limit of moves (2)" in response.text
    assert table.play("resign").state["status"] == "given-up"


def test_a_plain_post_is_redirected_to_the_game(guest):
    table = Table(guest)
    response = table.send("g+", htmx=False)
    assert (response.status_code, response.url) == (302, f"/games/{table.state['game']}/")
    refused = table.send("ab", 1, htmx=False)
    assert refused.status_code == 422
    assert BoardPage(refused.text).action == table.action


def test_another_players_game_answers_as_a_missing_one(guest):
    table = Table(guest).play("g+")
    stranger = Table(Client(enforce_csrf_checks=True))
    stranger.action, stranger.hidden["ticket"] = table.action, table.hidden["ticket"]
    for seq in (0, 1):
        assert stranger.send("r", seq).status_code == 404
    url = f"/games/{table.state['game']}/"
    assert stranger.client.get(url).status_code == 404
    assert stranger.client.get(url, {"ticket": table.hidden["ticket"]}).status_code == 404
    assert (Player.objects.count(), table.game.seq) == (1, 1)


def test_a_ticket_brings_back_an_unstored_game_and_no_other(guest):
    table, other = Table(guest), Table(guest, "/deal/2/")
    url = f"/games/{table.state['game']}/"
    assert guest.get(url).status_code == 404
    assert guest.get(url, {"ticket": other.hidden["ticket"]}).status_code == 404
    assert Table(guest, f"{url}?ticket={table.hidden['ticket']}").state == table.state


@pytest.mark.parametrize("opening", ["", "g+"], ids=["unstored", "stored"])
@pytest.mark.parametrize("change", ["login", "logout", "expiry"])
def test_a_page_from_before_a_change_of_login_is_sent_to_reload(guest, change, opening):
    if change != "login":
        sign_up(guest)
    table = Table(guest).play(opening)
    {"login": sign_up, "logout": log_out, "expiry": lambda _: Session.objects.all().delete()}[change](guest)
    assert table.send("r")["HX-Refresh"] == "true"
    assert LogEntry.objects.count() == len(opening.split())
