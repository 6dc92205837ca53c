"""The launcher's care of its children, with real ones that end at once."""

import time

import pytest

from crescent_site.launcher.supervisor import FIRST_PAUSE_SECONDS, Child
from drivers.servers import site_environment
from drivers.waiting import wait_for

pytestmark = pytest.mark.process


@pytest.fixture
def run_once(tmp_path):
    def run(child):
        environment = site_environment(tmp_path)
        wait_for(lambda: child.tend(environment) or child.process, "the child to start")
        wait_for(lambda: child.tend(environment) or not child.process, "the child to end")

    return run


def test_a_chore_runs_and_then_waits_for_its_next_turn(run_once, capfd, caplog):
    chore = Child("chore", ["deal", "1"], every=3600)
    run_once(chore)
    chore.tend({})
    assert capfd.readouterr().out.startswith("standard 3 AAAA KKKK")
    assert (chore.process, caplog.messages) == (None, [])
    assert chore.due - time.monotonic() == pytest.approx(3600, abs=60)


def test_a_child_that_keeps_failing_is_restarted_ever_more_slowly(run_once, caplog):
    child = Child("worker", ["deal", "0"])
    for _ in range(2):
        run_once(child)
    pauses = (FIRST_PAUSE_SECONDS, 2 * FIRST_PAUSE_SECONDS)
    assert caplog.messages == [
        f"The worker ended with status 2. It starts again in {pause} s." for pause in pauses
    ]
