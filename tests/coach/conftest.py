from datetime import timedelta
from uuid import UUID

import pytest
from django.test import Client

from drivers.coaching import DEAL, Pupil, announce_worker
from drivers.stored_games import store_game
from games.coach import limits, rescue
from games.coach.analysis import curve, slips


@pytest.fixture
def workers(transactional_db):
    """Both queues have a worker, which runs when the test calls `work`."""
    announce_worker(limits.HINTS)
    announce_worker(limits.REVIEWS)


@pytest.fixture
def seated(db):
    """Seat a new guest, or the one in `client`, at a game in which these commands have been played."""

    def seat(commands, client=None, deal=DEAL, **fields):
        client = client or Client(enforce_csrf_checks=True)
        game = store_game(UUID(Pupil(client).hidden["player"]), commands, deal=deal, **fields)
        return Pupil(client, game.get_absolute_url())

    return seat


@pytest.fixture
def no_time(monkeypatch):
    """Every search runs out of time before it has begun."""
    for name in ("HINT", "WAY_BACK", "WIN", "REVIEW"):
        monkeypatch.setattr(limits, f"{name}_SECONDS", 1e-9)
    monkeypatch.setattr(slips, "QUICK_SEARCH", 0)
    monkeypatch.setattr(curve.Curve, "last_win", lambda self: None)
    return monkeypatch


@pytest.fixture
def ample_time(monkeypatch):
    """The way back is found to the move, however busy the machine."""
    monkeypatch.setattr(limits, "WAY_BACK_SECONDS", 60)
    monkeypatch.setattr(rescue, "_LONGEST_WAIT", timedelta(minutes=10))


@pytest.fixture
def rough_chances(monkeypatch):
    """A game from each position and no estimated slips, for tests of a review's other parts."""
    monkeypatch.setattr(curve, "GAMES_PER_POINT", 1)
    monkeypatch.setattr(slips, "WORK", 0)
    monkeypatch.setattr(slips, "WORK_WITH_A_SLIP", 0)
    monkeypatch.setattr(slips, "_BATCH", 2)
