"""Background work rests when others want the processor. The clocks are stand-ins, so nothing is timed."""

from contextlib import nullcontext

import pytest

from drivers.coaching import DEAL
from games.coach.analysis import throttle
from games.coach.analysis.chances import chances_of
from games.rules import deal


class Clocks:
    def __init__(self):
        self.wall = self.own = 0.0
        self.rests = []

    def work(self, seconds, waiting):
        self.own += seconds
        self.wall += seconds + waiting

    def monotonic(self):
        return self.wall

    def thread_time(self):
        return self.own

    def sleep(self, seconds):
        self.rests.append(seconds)
        self.wall += seconds


@pytest.fixture
def clocks(monkeypatch):
    monkeypatch.setattr(throttle, "time", stand_in := Clocks())
    return stand_in


@pytest.mark.parametrize(("waiting", "rest"), [(0, 0), (0.005, 0.03), (60, 0.1)])
def test_the_rest_grows_with_the_wait_up_to_a_bound_and_is_no_wait_itself(clocks, waiting, rest):
    with throttle.in_background():
        for _ in range(3):
            clocks.work(0.05, waiting)
            throttle.throttle()
    assert clocks.rests == pytest.approx([rest] * 3)


@pytest.mark.parametrize(("place", "rests"), [(throttle.in_background, [0.1]), (nullcontext, [])])
def test_the_model_player_rests_only_in_the_background(clocks, place, rests):
    with place():
        clocks.work(0.05, waiting=1)
        chances_of(deal(DEAL), games=1)
    assert clocks.rests == rests
