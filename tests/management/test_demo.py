from datetime import UTC, datetime
from io import StringIO
from uuid import uuid4

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from accounts.models import User
from games.coach import limits
from games.coach.reviews import winning_record
from games.daily.outcomes import daily_streaks, outcomes_by_day
from games.management.audit import audit_games
from games.management.commands import demo_account
from games.management.demo import fill_history
from games.models import Game, LogEntry, Review, Status
from games.rules import deal, replay
from games.solver import is_available
from tests.stats.recount import read_logs
from tests.support.histories import set_clock

pytestmark = pytest.mark.django_db


def test_every_game_and_every_copy_replays_from_its_log():
    player_id = uuid4()
    fill_history(player_id, 30, distinct=12)
    assert [result.problems for result in audit_games()] == [[]] * 30
    assert set(Game.objects.values_list("status", flat=True)) == set(Status)
    assert not LogEntry.objects.filter(at__gt=timezone.now()).exists()
    repeats = {game.id: game.repeat for game in read_logs(player_id)}
    assert dict(Game.objects.values_list("id", "is_repeat")) == repeats


def test_the_player_improves_over_months():
    fill_history(uuid4(), 300, logs=False, distinct=25)
    games = list(Game.objects.order_by("started_at"))
    won = [game.status == Status.WON for game in games]
    assert sum(won[:100]) + 20 < sum(won[-100:])
    assert (games[-1].started_at - games[0].started_at).days > 180


def test_the_player_has_a_daily_streak_and_todays_deal_still_to_play(monkeypatch):
    set_clock(monkeypatch, datetime(2026, 6, 15, 14, tzinfo=UTC))
    player_id, today = uuid4(), timezone.localdate()
    fill_history(player_id, 40, logs=False, distinct=1)
    outcomes = outcomes_by_day(player_id)
    assert today not in outcomes
    assert daily_streaks(outcomes, today).current >= 3


@pytest.mark.skipif(not is_available(), reason="The solver needs Numba.")
def test_reviews_are_really_searched(monkeypatch):
    monkeypatch.setattr(limits, "REVIEW_SECONDS", 0.5)
    call_command("demo_account", games=30, reviews=1, stdout=StringIO())
    review = Review.objects.get(finished_at__isnull=False)
    assert review.game == Game.objects.filter(status=Status.GIVEN_UP).latest("ended_at")
    record = winning_record(review)
    assert replay(deal(record.deal, record.rules), record.moves).is_won


def test_only_reviews_need_the_solver(monkeypatch):
    monkeypatch.setattr(demo_account, "is_available", lambda: False)
    with pytest.raises(CommandError, match="needs the solver"):
        call_command("demo_account", games=1, reviews=1)
    call_command("demo_account", games=1, stdout=StringIO())
    assert Game.objects.count() == 1


def test_the_command_prints_a_password_that_works():
    output = StringIO()
    call_command("demo_account", games=1, stdout=output)
    user = User.objects.get(username="demo")
    assert user.check_password(output.getvalue().splitlines()[0].split()[-1])
    assert user.player.games.count() == 1


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"username": "player"}, "is taken"),
        ({"username": "PLAYER"}, "is taken"),
        ({"username": ""}, "--username"),
        ({"username": "two words"}, "--username"),
        ({"games": 0}, "--games"),
        ({"reviews": -1}, "--reviews"),
    ],
)
def test_the_command_refuses_and_touches_no_account(user, options, cause):
    with pytest.raises(CommandError, match=cause) as refusal:
        call_command("demo_account", **options)
    assert refusal.value.returncode == 2
    assert (User.objects.get().password, Game.objects.count()) == (user.password, 0)
