"""The way out of a dead end, and the warning of a trap."""

import json
import shutil
import subprocess
from datetime import timedelta
from itertools import islice

import pytest
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from drivers.coaching import (
    BLUNDERS,
    HTMX,
    WIN,
    Answer,
    Pupil,
    announce_worker,
    blundered,
    dead_end,
    easy_entry,
    position_after,
    work,
)
from drivers.greedy import greedy_game
from drivers.servers import ROOT
from drivers.table import post
from games import catalogue
from games.coach.analysis.goals import moves_past_mistake
from games.coach.analysis.traps import has_trap
from games.models import Job, SolverState
from games.rules import (
    RuleSet,
    deal,
    is_stuck,
    only_idle_moves_remain,
    parse_move,
    parse_moves,
    parse_position,
    positions_along,
    replay,
)
from games.solver import Verdict, solve

PLAYED, BLUNDER = BLUNDERS["build"]


def arrival(pupil):
    return Answer(
        pupil.client.post(pupil.url("hint") + "?rescued", {**pupil.hidden, "seq": pupil.seq}, headers=HTMX)
    )


def test_a_dead_end_shows_its_trap_at_once_and_its_button_waits(seated):
    *moves, last = dead_end()
    board = Answer(seated(moves).send(last))
    assert "can never move" in board.text
    assert "trapped" in json.loads(board.value("data-trap-marks")).values()
    (button,) = (each for each in board.having("data-action") if each["data-action"] == "rescue")
    assert ("disabled" in button, "value" in button) == (True, False)


def test_a_dead_end_that_only_trying_every_move_shows_is_one_too(guest):
    start = "standard 0 KKJ7 A9A5 4H5H/QCJC/-/6H7H/-/AC2C3C/-/2H3HAH/-/-/8H8C9CKC/-/4CQDKD/TC/-/-"
    assert not only_idle_moves_remain(parse_position(start))
    page = guest.get("/position/", {"start": start}).text
    assert ("Only back-and-forth moves remain" in page, 'data-action="rescue"' in page) == (True, True)


def test_the_count_is_given_only_once_it_is_settled_and_leads_to_the_move_that_lost(
    workers, seated, ample_time
):
    pupil = seated(dead_end())
    for waiting in (pupil.ask("rescue"), pupil.look("rescue")):
        assert (len(waiting.having("disabled")), waiting.value("value")) == (1, None)
    work("hints")
    button = pupil.look("rescue")
    assert (button.having("disabled"), pupil.game.hints) == ([], 0)
    assert pupil.play(button.value("value")).state["position"] == str(position_after(WIN[:PLAYED]))

    arrived = arrival(pupil)
    assert (arrived.value("data-wrong"), pupil.game.hints) == (BLUNDER, 1)
    assert "The mistake was" in arrived.text
    position = parse_position(pupil.play(arrived.value("data-plan")).state["position"])
    assert solve(position, positions=10**6).verdict is Verdict.WINNABLE


def test_a_rescue_is_a_hint_even_if_the_signal_goes_until_the_game_is_won(workers, seated, ample_time):
    pupil = seated(dead_end())
    commands, seq = " ".join([pupil.answer("rescue").value("value"), *WIN[PLAYED:]]), pupil.seq
    assert "clean win" not in pupil.send_batch(commands).text
    pupil.send_batch(commands, seq)
    assert (pupil.game.status, pupil.game.hints, pupil.game.is_clean_win) == ("won", 1, False)


@pytest.mark.parametrize("command", ["undo", "undo:2", "restart", "resign"])
def test_a_rescue_that_is_not_taken_is_no_hint(workers, seated, command):
    pupil = seated(dead_end())
    assert pupil.answer("rescue").value("value") not in (None, command)
    assert pupil.play(command).game.hints == 0


def test_the_way_back_that_a_hint_gave_costs_no_second_one(workers, seated):
    pupil = seated(dead_end())
    way_back = pupil.answer("rescue").value("value")
    assert pupil.answer().way_back == way_back
    assert pupil.play(way_back).game.hints == 1


@pytest.mark.parametrize("worker", [SolverState.ABSENT, SolverState.WARMING, "busy"])
def test_with_no_worker_to_hand_it_goes_back_to_what_is_known_and_claims_no_more(seated, worker):
    entry = easy_entry()
    start = replay(deal(entry.deal), entry.line[:10])
    pupil = seated(list(map(str, entry.line[:10] + greedy_game(start, seed=0))), deal=entry.deal)
    if worker != SolverState.ABSENT:
        announce_worker("hints", SolverState.READY if worker == "busy" else worker)
    pupil.ask("rescue")
    DBTaskResult.objects.update(enqueued_at=timezone.now() - timedelta(minutes=1))
    game = pupil.play(pupil.look("rescue").value("value")).game
    assert game.depth >= 10
    arrived = arrival(pupil)
    assert arrived.state == "winnable"
    after = replay(game.line.position, parse_moves(arrived.value("data-wrong")))
    assert ("The mistake was" in arrived.text) == has_trap(after)


def test_where_no_position_is_known_to_be_winnable_there_is_no_button(seated):
    answer = seated(dead_end()).ask("rescue")
    assert (answer.having("data-action"), answer.text) == ([], "No earlier position is known to be winnable.")


def test_a_rescue_never_leads_out_of_a_practice_game(workers, seated):
    source, moves = seated([]), dead_end()
    data = {"rules": "standard", "deal": source.game.deal, "moves": " ".join(moves[: PLAYED + 1])}
    pupil = Pupil(source.client, post(source.client, "/games/practice/", data).url).play(moves[PLAYED + 1 :])
    assert pupil.answer("rescue").having("data-action") == []


def test_it_tells_nothing_anywhere_but_at_a_dead_end(workers, seated):
    pupil = seated(blundered(more=0))
    assert [answer.response.status_code for answer in (pupil.ask("rescue"), pupil.look("rescue"))] == [
        204,
        204,
    ]
    assert not Job.objects.exists()
    assert seated(dead_end()).ask("rescue", seq=1).response.status_code == 409


def test_the_better_play_goes_on_while_the_wrong_move_still_tempts():
    position = parse_position("standard 0 8JKK AAAA 9SJSQS/KS/TS/KHQH" + "/-" * 12)
    line = parse_moves("ab ab a+ c+ b+ b+ b+ d+ d+")
    assert moves_past_mistake(position, line, parse_move("ba")) == line[:3]
    assert moves_past_mistake(position, line, parse_move("d+")) == line


@pytest.mark.parametrize(
    ("more", "undo", "button"), [(0, "undo:1", "Take it back"), (1, "undo:2", "Back 2 moves")]
)
def test_a_warning_names_the_card_needs_no_worker_and_is_one_hint(seated, more, undo, button):
    pupil = seated(blundered(more=more))
    pupil.ask("warning")
    warning = pupil.ask("warning")
    assert warning.text.startswith("That traps the A♦.")
    assert (warning.way_back, button in warning.text, pupil.game.hints) == (undo, True, 1)


def test_a_warning_that_does_not_speak_is_no_hint(seated):
    pupil = seated(WIN[:PLAYED])
    assert (pupil.ask("warning").response.status_code, pupil.game.hints) == (204, 0)


IN_THE_PAGE = """
import { readFileSync } from "node:fs";
import { hasTrap, isDeadEnd } from "./games/static/games/coach/outlook.js";
import { parsePosition } from "./games/static/games/ui/table/position.js";
const positions = JSON.parse(readFileSync(0, "utf8")).map(parsePosition);
console.log(JSON.stringify(positions.map((position) => [hasTrap(position), isDeadEnd(position)])));
"""


@pytest.mark.skipif(not shutil.which("node"), reason="No Node.js.")
@pytest.mark.parametrize("rules", RuleSet)
def test_the_page_sees_the_same_traps_and_dead_ends_as_the_server(rules):
    starts = [deal(entry.deal, rules) for entry in islice(catalogue.entries(rules), 12)]
    positions = [each for start in starts for each in positions_along(start, greedy_game(start, seed=0))]
    expected = [
        [has_trap(position), is_stuck(position) or only_idle_moves_remain(position)] for position in positions
    ]
    command = ["node", "--input-type=module", "--eval", IN_THE_PAGE]
    found = subprocess.check_output(command, input=json.dumps(list(map(str, positions))), cwd=ROOT, text=True)
    assert json.loads(found) == expected
    assert {tuple(each) for each in expected} == {(False, False), (True, False), (True, True)}
