"""The queues' bounds, stored results, and what pages say when no answer is coming."""

import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from drivers.coaching import DEAL, WIN, announce_worker, blundered, position_after, work
from games.coach import jobs, knowledge, limits
from games.coach.worker import recover_jobs
from games.models import Finding, Game, Heartbeat, JobKind, Review, SolverState, WinningLine
from games.rules import deal, parse_moves

UNDECIDED = WIN[:100]
UNDECIDED_DEAL = 126
"""One of those that the odds leave undecided."""
GIVEN_UP = [*blundered(), "resign"]


def test_with_no_worker_the_hint_says_why_and_play_goes_on(seated):
    pupil = seated(UNDECIDED)
    hint = pupil.ask()
    assert hint.state == "no-worker"
    assert "which is not running" in hint.text
    assert pupil.ask("light").text == "No answer"
    assert pupil.play(WIN[100:]).game.is_clean_win
    assert not DBTaskResult.objects.filter(queue_name="hints").exists()


def test_with_no_worker_a_review_says_why_and_stores_nothing(seated):
    page = seated(GIVEN_UP).press("review")
    assert "which is not running" in page.text
    assert not Review.objects.exists()


@pytest.mark.parametrize(
    ("state", "words"), [(SolverState.WARMING, "warming up"), (SolverState.MISSING, "can’t run")]
)
def test_a_worker_that_cannot_search_yet_or_at_all_says_so(seated, state, words):
    announce_worker("hints", state)
    assert words in seated(UNDECIDED).ask().text


def test_a_worker_that_falls_silent_ends_the_thinking(workers, seated):
    pupil = seated(UNDECIDED)
    pupil.ask()
    Heartbeat.objects.update(at=timezone.now() - limits.DEAD_AFTER * 2)
    hint = pupil.look()
    assert (hint.state, hint.having("data-may-change")) == ("no-worker", [])


def test_a_long_wait_in_the_queue_is_explained(workers, seated):
    pupil = seated(UNDECIDED)
    pupil.ask()
    DBTaskResult.objects.update(enqueued_at=timezone.now() - timedelta(seconds=5))
    assert "busy with other games" in pupil.look().text


def test_one_player_has_a_bounded_number_of_jobs(workers, seated):
    client = seated(UNDECIDED).client
    *allowed, one_more = (seated(UNDECIDED, client) for _ in range(limits.JOBS_PER_PLAYER + 1))
    assert {pupil.ask().state for pupil in allowed} == {"thinking"}
    refused = one_more.ask()
    assert (refused.response.status_code, refused.response["Retry-After"]) == (429, "3")
    assert "busy with your other games" in refused.text
    assert not one_more.game.hint_log.exists()
    assert seated(UNDECIDED).ask().state == "thinking"
    work("hints")
    assert one_more.ask().state == "winnable"


def test_each_queue_is_bounded_by_itself(workers, seated, monkeypatch):
    monkeypatch.setattr(limits, "JOBS_PER_QUEUE", {"hints": 1, "reviews": 1})
    assert "Reviewing your game" in seated(GIVEN_UP).press("review").text
    assert "too busy" in seated(GIVEN_UP).press("review").text
    assert seated(UNDECIDED).ask().state == "thinking"
    refused = seated(UNDECIDED).ask()
    assert refused.response.status_code == 429
    assert "too busy" in refused.text


def test_players_who_ask_together_cannot_overfill_the_queue(workers, seated, monkeypatch):
    monkeypatch.setattr(limits, "JOBS_PER_QUEUE", {"hints": 2})

    def ask(pupil):
        try:
            return pupil.ask().state
        finally:
            connection.close()

    pupils = [seated(WIN[:3]) for _ in range(8)]
    with ThreadPoolExecutor(len(pupils)) as threads:
        assert sorted(threads.map(ask, pupils)) == ["queue-full"] * 6 + ["thinking"] * 2


def test_a_game_keeps_one_job_however_often_it_asks(workers, seated):
    pupil = seated(UNDECIDED)
    for move in WIN[100:105]:
        pupil.play(move)
        assert {pupil.ask(kind).state for kind in ("light", "hint", "hint")} == {"thinking"}
    assert DBTaskResult.objects.count() == 1


def test_a_hint_goes_before_the_light(workers, seated):
    lit, hinted = seated(UNDECIDED), seated(WIN[:101])
    lit.ask("light")
    hinted.ask("light")
    hinted.ask()
    assert DBTaskResult.objects.ready().first().job.game == hinted.game


def test_a_long_search_gives_way_to_a_new_hint_and_is_then_carried_on(workers, seated, monkeypatch):
    monkeypatch.setattr(limits, "HINT_SECONDS", 0.6)
    hard, quick = seated([], deal=UNDECIDED_DEAL), seated(UNDECIDED)
    hard.ask()
    quick.ask()
    first = hard.game.jobs.get().task_id
    work("hints")
    rest, between = hard.game.jobs.get(kind="position").task, quick.game.jobs.get().task
    assert rest.id != first
    assert between.finished_at <= rest.started_at
    assert (hard.look().state, quick.look().state) == ("unknown", "winnable")


@pytest.mark.parametrize("kind", ["hint", "review"])
def test_a_job_that_loses_its_worker_twice_fails_visibly_and_can_be_asked_again(workers, seated, kind):
    pupil = seated(UNDECIDED if kind == "hint" else GIVEN_UP)
    ask = pupil.ask if kind == "hint" else lambda: pupil.press("review")
    ask()
    for status in ("READY", "FAILED"):
        DBTaskResult.objects.get().claim("a worker that then dies")
        recover_jobs()
        assert DBTaskResult.objects.get().status == status
    assert "broke off" in pupil.look(kind).text
    ask()
    work(f"{kind}s")
    assert pupil.look(kind).state in ("winnable", "finished")


def test_a_living_workers_job_is_left_to_it(workers, seated):
    seated(UNDECIDED).ask()
    DBTaskResult.objects.get().claim("hints")
    recover_jobs()
    assert DBTaskResult.objects.get().status == "RUNNING"


def test_a_deleted_games_waiting_job_goes_with_it_and_a_running_one_stops(workers, seated):
    waiting, running = seated(UNDECIDED), seated(GIVEN_UP)
    waiting.ask()
    running.press("review")
    job = running.game.jobs.get()
    job.task.claim("reviews")
    assert jobs.is_wanted(job)
    Game.objects.all().delete()
    assert (DBTaskResult.objects.get(), jobs.is_wanted(job)) == (job.task, False)


def test_a_position_that_is_no_games_is_decided_for_the_lookup(workers, seated):
    position = position_after(blundered("foundation", more=0))
    assert knowledge.look_up_position(position).verdict == "unknown"
    jobs.start_position_job(seated([]).game.player_id, position, JobKind.SOLVE)
    work("hints")
    assert knowledge.look_up_position(position).verdict == "lost"
    assert knowledge.stored_chances([position]) == {position: 0}


@pytest.mark.parametrize("moves", [UNDECIDED, blundered()], ids=["winnable", "lost"])
def test_a_result_serves_every_game_that_comes_the_same_way(workers, seated, moves):
    first = seated(moves).answer()
    Heartbeat.objects.all().delete()
    second = seated(moves).ask()
    assert (second.state, second.move, second.way_back) == (first.state, first.move, first.way_back)


def test_a_stored_unknown_stands_for_a_search_as_long_and_yields_to_a_longer_one(workers, seated):
    knowledge.store_unknown(position_after(WIN[:1]), limits.HINT_SECONDS)
    assert seated(WIN[:1]).ask("light").state == "unknown"
    assert not DBTaskResult.objects.exists()
    knowledge.store_unknown(position_after(UNDECIDED), limits.HINT_SECONDS / 10)
    assert seated(UNDECIDED).answer().state == "winnable"


def test_an_unknown_replaces_neither_a_verdict_nor_a_longer_search(db):
    lost, hard = position_after(blundered()), deal(DEAL)
    knowledge.store_loss(lost)
    for seconds in (1, 9, 3):
        knowledge.store_unknown(lost, seconds)
        knowledge.store_unknown(hard, seconds)
    stored = knowledge.stored_findings([lost, hard])
    assert (stored[lost].verdict, stored[hard].verdict, stored[hard].seconds) == ("lost", "unknown", 9)


@pytest.mark.parametrize("damage", ["a- r", "not moves"])
def test_a_stored_line_is_checked_before_it_is_shown(workers, seated, damage):
    knowledge.store_win(position_after(UNDECIDED), parse_moves(" ".join(WIN[100:])))
    WinningLine.objects.update(moves=damage)
    pupil = seated(UNDECIDED)
    assert pupil.ask().state == "thinking"
    pupil.follow_hints()


def test_upkeep_drops_the_oldest_results_and_dead_heartbeats(workers, monkeypatch):
    monkeypatch.setattr(limits, "STORED_POSITIONS", 1)
    knowledge.store_win(position_after(UNDECIDED), parse_moves(" ".join(WIN[100:])))
    Finding.objects.update(found_at=timezone.now() - timedelta(days=1))
    knowledge.store_loss(position_after(blundered()))
    Heartbeat.objects.filter(queue="hints").update(at=timezone.now() - limits.DEAD_AFTER * 2)
    assert (knowledge.delete_oldest(), jobs.delete_dead_heartbeats()) == ((len(WIN) - 100 + 1) + 1, 1)
    assert (Finding.objects.get().verdict, Heartbeat.objects.get().queue) == ("lost", "reviews")
    assert not WinningLine.objects.exists()


def test_a_move_reads_none_of_the_coachs_tables(workers, seated):
    pupil = seated(UNDECIDED)
    pupil.answer("light")
    hint = pupil.ask()
    with CaptureQueriesContext(connection) as queries:
        pupil.play(hint.move)
    tables = set(re.findall(r"\b(?:games_|django_tasks)\w+", " ".join(query["sql"] for query in queries)))
    assert tables == {"games_game", "games_logentry"}
