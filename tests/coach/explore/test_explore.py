import re
from html import unescape

import pytest
from django.test import Client
from django_tasks_db.models import DBTaskResult

from accounts.models import Player
from drivers.coaching import BLUNDERS, DEAL, HTMX, WIN, Answer, easy_entry, position_after, work
from drivers.stored_games import long_line
from drivers.table import PASSWORD, Table, post, sign_up
from games.coach import limits
from games.coach.explore.lines import Exploration
from games.coach.explore.moves import BYTES_PER_POSITION, evaluate_moves
from games.guide.lessons import load_lessons
from games.models import Finding, Game, Job, JobKind, SeenWin
from games.rules import Record, RuleSet, legal_moves, parse_moves

PLAYED, BLUNDER = BLUNDERS["build"]


def explored(moves, deal=DEAL):
    return Exploration(Record(RuleSet.STANDARD, deal, parse_moves(" ".join(moves))))


def from_position(moves=WIN[:PLAYED]):
    return Exploration(Record.starting_from(position_after(moves)))


def verdicts(response):
    return {each["value"]: each["data-verdict"] for each in Answer(response).having("data-verdict")[1:]}


def ask(client, exploration):
    client.get(exploration.url)
    headers = {**HTMX, "X-CSRFToken": client.cookies["csrftoken"].value}
    return client.post(exploration.moves_url, headers=headers)


def test_one_job_weighs_every_legal_move_and_asking_again_costs_nothing(workers, seated):
    client, here = seated([*WIN[:PLAYED], "resign"]).client, explored(WIN[:PLAYED])
    assert ["Checking the moves" in ask(client, here).text for _ in range(2)] == [True, True]
    assert client.get(here.moves_url, {"shown": "searching"}, headers=HTMX).status_code == 204
    work("hints")
    answer = ask(client, here)
    shown = verdicts(answer)
    assert sorted(shown) == sorted(map(str, legal_moves(here.position)))
    assert (shown[WIN[PLAYED]], shown[BLUNDER], next(iter(shown.values()))) == (
        "winnable",
        "lost",
        "winnable",
    )
    assert re.search(r"Winnable \d+%", Answer(answer).text)
    assert Answer(answer).having("data-weighed")
    assert (DBTaskResult.objects.count(), Game.objects.count(), SeenWin.objects.count()) == (1, 1, 0)


def test_the_job_gives_way_to_a_hint_and_is_carried_on(workers, seated):
    pupil, here = seated(WIN[:3]), from_position()
    post(pupil.client, here.url, {"price": pupil.game.id.hex})
    ask(pupil.client, here)
    pupil.ask()
    evaluate_moves(Job.objects.get(kind=JobKind.EXPLORE))
    assert not Answer(pupil.client.get(here.url)).having("data-weighed")
    work("hints")
    assert Answer(pupil.client.get(here.url)).having("data-weighed")


def test_its_jobs_leave_room_for_hints(workers, guest, monkeypatch):
    monkeypatch.setattr(limits, "EXPLORE_JOBS", 1)
    ask(Client(), from_position())
    assert "too busy" in ask(guest, from_position(WIN[:3])).text
    assert DBTaskResult.objects.count() == 1


def test_a_players_new_job_takes_the_place_of_their_last(workers, guest):
    lines = [from_position(WIN[:played]) for played in range(5)]
    ask(Client(), lines[0])
    for line in lines[1:]:
        assert "Checking the moves" in ask(guest, line).text
    queued = {task.job.position for task in DBTaskResult.objects.all()}
    assert queued == {str(lines[index].position) for index in (0, 4)}


@pytest.mark.parametrize("signs_up", [False, True])
def test_a_players_jobs_are_erased_with_them(workers, guest, signs_up):
    others = from_position(WIN[:1])
    ask(Client(), others)
    ask(guest, from_position())
    if signs_up:
        sign_up(guest, "explorer")
    post(guest, "/data/delete/", {"confirm": "on", "password": PASSWORD})
    assert DBTaskResult.objects.get().job.position == str(others.position)


def test_a_job_stores_one_finding_for_each_position_and_the_address_pays_for_it(workers, guest, settings):
    here = from_position()
    positions = len(legal_moves(here.position)) + 1
    settings.RATE_LIMITS = {
        **settings.RATE_LIMITS,
        "storage": ((positions + 1) * BYTES_PER_POSITION // 1000, 0.001),
    }
    ask(guest, here)
    work("hints")
    assert 0 < Finding.objects.count() <= positions
    assert ask(Client(), from_position(WIN[:3])).status_code == 429
    assert (Player.objects.count(), Job.objects.count()) == (1, 1)


def test_agreeing_to_the_price_without_a_cookie_is_limited(db, settings):
    settings.RATE_LIMITS = {**settings.RATE_LIMITS, "new games per address": (2, 0.001)}
    answers = [Client().post(explored([], deal=1).url, {"price": "repeat"}) for _ in range(3)]
    assert ([answer.status_code for answer in answers], Player.objects.count()) == ([302, 302, 429], 2)


def test_with_no_worker_all_call_the_start_of_a_catalogue_deal_winnable(seated):
    entry = easy_entry()
    playing = seated([], deal=entry.deal)
    assert playing.ask("light").state == playing.ask().state == "winnable"
    over = seated("r resign", deal=entry.deal)
    assert over.press("show-win").value("data-position") == playing.state["position"]
    page = over.client.get(explored([], deal=entry.deal).url)
    assert Answer(page).value("data-verdict") == verdicts(page)[str(entry.line[0])] == "winnable"


def test_without_a_worker_moves_are_judged_and_dead_ends_shown(guest):
    lesson = next(lesson for lesson in load_lessons() if lesson.key == "wait")
    here = Exploration(Record.starting_from(lesson.position))
    before = guest.get(here.url)
    assert "which is not running" in before.text
    assert verdicts(before)[lesson.mistake] == "lost"
    after = guest.get(here.url, {"move": lesson.mistake})
    assert "can never move" in Answer(after).text
    assert 'data-trap="trapped"' in after.text
    assert set(verdicts(after).values()) <= {"lost"}
    refused = guest.get(here.url, {"move": "aa"})
    assert (refused.status_code, Answer(refused).value("data-position")) == (422, str(lesson.position))
    assert not DBTaskResult.objects.exists()


def test_the_last_move_wins_and_a_step_back_goes_on_into_the_game(seated):
    client, here = seated([*WIN[:2], "resign"]).client, explored(WIN[:-1])
    assert "These moves win" in client.get(here.url, {"move": WIN[-1]}).text
    (link,) = (each for each in Answer(client.get(here.url)).having("href") if each.get("id") == "step-back")
    assert Answer(client.get(link["href"])).value("data-position") == str(position_after(WIN[:-2]))


def test_in_an_unfinished_game_it_asks_first_and_is_then_one_hint(workers, seated):
    pupil, here = seated(WIN[:2]), explored(WIN[:2])
    question = pupil.client.get(here.url)
    assert "counts as a hint" in question.text
    assert (verdicts(question), verdicts(ask(pupil.client, here)), pupil.game.hints) == ({}, {}, 0)
    assert not DBTaskResult.objects.exists()
    stale = post(pupil.client, here.url, {"price": "repeat"}, follow=True)
    assert ("counts as a hint" in stale.text, pupil.game.hints) == (True, 0)
    for _ in range(2):
        assert verdicts(post(pupil.client, here.url, {"price": pupil.game.id.hex}, follow=True))
    assert pupil.game.hints == 1


def test_a_deal_not_yet_played_becomes_a_repeat_only_once_agreed(guest):
    here = explored([], deal=1)
    assert "counts as a repeat" in guest.get(here.url).text
    assert not SeenWin.objects.exists()
    post(guest, here.url, {"price": "repeat"})
    assert Table(guest, "/deal/1/").play("g+").game.is_repeat


def test_a_line_too_long_to_explore_can_still_be_practised(guest):
    answer = post(guest, "/explore/", {"rules": "standard", "deal": 1, "moves": " ".join(long_line(1001))})
    assert "Play on as practice" in answer.text


@pytest.mark.parametrize(
    ("query", "cause"),
    [({"tried": "zz"}, '"zz" is not a move'), ({"tried": "aa"}, "Move 1 (aa)"), ({"back": "//x"}, "back: ")],
)
def test_a_bad_address_names_its_fault(guest, query, cause):
    response = guest.get(from_position().url, query)
    assert response.status_code == 400
    assert cause in unescape(response.text)
