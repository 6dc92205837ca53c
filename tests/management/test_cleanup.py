import os
from datetime import timedelta
from uuid import uuid4

import pytest
from django.contrib.sessions.models import Session
from django.core.cache import cache
from django.core.management import call_command
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from accounts.models import Allowance, Player
from drivers.stored_games import store_game
from drivers.table import Table, sign_up
from games.coach.jobs import run_job
from games.management import cleanup
from games.management.cleanup import clean_up
from games.models import Game, LogEntry

pytestmark = pytest.mark.django_db


def days_ago(days):
    return timezone.now() - timedelta(days=days)


def old_player(player_id, *days_since_each_game):
    for days in days_since_each_game:
        store_game(player_id, "g+ ie", at=days_ago(days))
    Player.objects.filter(pk=player_id).update(created_at=days_ago(1000))
    return player_id


def test_only_guests_idle_for_the_stated_time_lose_their_games(user, capsys):
    old_player(uuid4(), 181, 300)
    kept = [old_player(uuid4(), 179, 300), old_player(user.player_id, 900), Player.objects.create().id]
    call_command("cleanup")
    assert "Cleaned up: guests 1," in capsys.readouterr().out
    assert set(Player.objects.values_list("pk", flat=True)) == set(kept)
    assert (Game.objects.count(), LogEntry.objects.count()) == (3, 6)


def test_guests_are_told_the_time_that_is_set_and_can_start_afresh_after_it(guest, settings):
    settings.GUEST_RETENTION_DAYS = 7
    assert "kept until 7 days after their last visit" in guest.get("/").text
    Table(guest).play("g+")
    Player.objects.update(created_at=days_ago(8))
    Game.objects.update(last_played_at=days_ago(8))
    assert clean_up()["guests"] == 1
    assert Table(guest).play("g+").game == Game.objects.get()


@pytest.mark.parametrize(("days", "deleted"), [(399, 0), (401, 1)])
def test_a_retired_guest_is_remembered_until_its_cookie_has_expired(guest, days, deleted):
    Table(guest).play("g+")
    sign_up(guest)
    Player.objects.filter(user=None).update(created_at=days_ago(days), retired_at=days_ago(days))
    clean_up()
    assert (Player.objects.count(), Game.objects.count()) == (2 - deleted, 1)


def test_expired_sessions_and_counts_go_and_live_ones_stay(monkeypatch):
    monkeypatch.setattr(cleanup, "BATCH", 2)
    for key, days in {"a": 1, "b": 1, "c": 1, "live": -1}.items():
        Session.objects.create(session_key=key, expire_date=days_ago(days))
        Allowance.objects.create(key=key, refilled_at=days_ago(days))
        cache.set(key, "count", -days * 3600)
    counts = clean_up()
    assert (counts["sessions"], counts["rate limits"]) == (3, 6)
    assert (Session.objects.get().pk, Allowance.objects.get().pk, cache.get("live")) == (
        "live",
        "live",
        "count",
    )


def test_finished_jobs_go_after_a_day_and_waiting_ones_stay():
    old, failed, recent, waiting = (run_job.enqueue().id for _ in range(4))
    for task, status, days in [
        (old, "SUCCESSFUL", 1.1),
        (failed, "FAILED", 1.1),
        (recent, "SUCCESSFUL", 0.9),
    ]:
        DBTaskResult.objects.filter(pk=task).update(status=status, finished_at=days_ago(days))
    DBTaskResult.objects.update(enqueued_at=days_ago(5))
    assert clean_up()["jobs"] == 2
    assert {str(task.pk) for task in DBTaskResult.objects.all()} == {recent, waiting}


@pytest.fixture
def set_day(monkeypatch):
    start = timezone.now()
    return lambda day: monkeypatch.setattr(timezone, "now", lambda: start + timedelta(days=day))


def run_through(set_day, first, last):
    """Clean up every few days, and return how many guests went."""
    deleted = 0
    for day in [*range(first, last, 10), last]:
        set_day(day)
        deleted += clean_up()["guests"]
    return deleted


@pytest.mark.parametrize("page", ["/games/", "/rules/", "/data/everything.json"])
def test_any_visit_keeps_a_guest(guest, set_day, page):
    Table(guest).play("g+")
    assert run_through(set_day, 0, 179) == 0
    guest.get(page)
    assert run_through(set_day, 181, 358) == 0
    assert run_through(set_day, 360, 360) == 1


@pytest.mark.parametrize("is_put_right", [True, False])
def test_a_leap_in_time_does_not_count(guest, member, set_day, is_put_right):
    Table(guest).play("g+")
    assert run_through(set_day, 0, 100) == 0
    assert run_through(set_day, 830, 850) == 0
    assert Session.objects.count() == 1
    lag = 0 if is_put_right else 730
    assert run_through(set_day, lag + 120, lag + 179) == 0
    assert run_through(set_day, lag + 181, lag + 181) == 1


def test_copies_of_the_database_go_after_a_week(settings, tmp_path):
    settings.KEPT_COPIES_DIR = tmp_path
    for name, days in {"old": 7.1, "recent": 6.9}.items():
        (tmp_path / name).touch()
        os.utime(tmp_path / name, (days_ago(days).timestamp(),) * 2)
    assert clean_up()["database copies"] == 1
    assert [path.name for path in tmp_path.iterdir()] == ["recent"]
