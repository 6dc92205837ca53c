"""Real worker processes: side by side, killed and stopped."""

import subprocess
import sys

import pytest
from django.conf import settings
from django.db.models import F
from django_tasks_db.models import DBTaskResult

from drivers.coaching import WIN, announce_worker, blundered, wait_until_ready
from drivers.servers import ROOT, Worker, current_database_url, site_environment
from drivers.waiting import wait_for
from games.coach import limits
from games.models import Heartbeat
from tests.support.gated_worker import GatedWorker

pytestmark = [pytest.mark.process, pytest.mark.usefixtures("transactional_db")]

GIVEN_UP = [*blundered(), "resign"]

EVERY_REQUEST = """
import sys
from crescent_site.wsgi import application
from django.test import Client
from drivers.coaching import Pupil

pupil = Pupil(Client(headers={"Host": "localhost"})).play("a- r")
assert pupil.ask().state == pupil.ask("light").state == pupil.look().state == "thinking"
pupil.play("resign")
assert "Reviewing your game" in pupil.press("review").text
assert "looking for a win" in pupil.press("show-win").text
print([name for name in ("numba", "llvmlite", "numpy") if name in sys.modules])
"""


def test_a_web_process_queues_every_kind_of_search_without_importing_numba():
    announce_worker("hints")
    announce_worker("reviews")
    environment = site_environment(settings.DATA_DIR, current_database_url())
    done = subprocess.run(
        [sys.executable, "-c", EVERY_REQUEST], env=environment, cwd=ROOT, capture_output=True, text=True
    )
    assert done.stdout.splitlines()[-1:] == ["[]"], done.stdout + done.stderr
    assert DBTaskResult.objects.ready().count() == 2


def test_a_review_never_holds_up_a_hint(seated, tmp_path):
    reviewed = seated(GIVEN_UP)
    hinted = seated(WIN[:100], reviewed.client)
    with GatedWorker("reviews", tmp_path) as reviews, Worker("hints"):
        wait_until_ready("reviews")
        wait_until_ready("hints")
        reviewed.press("review")
        reviews.wait_until_searching()
        hinted.ask()
        wait_for(lambda: hinted.look().state == "winnable", "the hint")
        assert reviewed.look("review").state == "searching"


def test_a_killed_workers_job_runs_again(seated, tmp_path):
    pupil = seated(GIVEN_UP)
    with GatedWorker("reviews", tmp_path) as doomed:
        wait_until_ready("reviews")
        pupil.press("review")
        doomed.wait_until_searching()
        doomed.kill()
    assert DBTaskResult.objects.get().status == "RUNNING"
    # Saves waiting for its heartbeat to go stale. The site's own fault test does wait.
    Heartbeat.objects.update(at=F("at") - limits.DEAD_AFTER)
    with Worker("reviews"):
        wait_for(lambda: pupil.look("review").state == "finished", "the review")
    assert "lost the game" in pupil.look("review").text
    assert len(set(DBTaskResult.objects.get().worker_ids)) == 2


def test_a_worker_told_to_stop_hands_its_job_back_and_says_it_is_gone(seated, tmp_path):
    pupil = seated(WIN[:100])
    with GatedWorker("hints", tmp_path) as worker:
        wait_until_ready("hints")
        pupil.ask()
        worker.wait_until_searching()
    assert worker.process.returncode == 0
    assert DBTaskResult.objects.get().status == "READY"
    assert not Heartbeat.objects.exists()
    assert pupil.look().state == "no-worker"
