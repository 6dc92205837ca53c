"""`CRESCENT_LOW_MEMORY`. The figures themselves are measured by `benchmarks.memory`."""

import shutil

import pytest

from drivers.remote import Browser
from drivers.remote_coach import HTMX, UNCATALOGUED_DEAL, ask_for_hint, final_hint
from drivers.table import Table, post
from drivers.waiting import wait_for
from games import solver
from games.coach import search
from games.coach.worker import warm_up
from games.rules import deal
from games.solver.machine_code import cache_folder


@pytest.mark.deployment
def test_one_worker_mends_a_damaged_cache_starts_afresh_and_serves_both_queues(new_site, tmp_path):
    warm_up()
    cache = shutil.copytree(cache_folder(), tmp_path / cache_folder().name)
    # The part that is quickest to compile.
    for path in cache.glob("loading-*/*.nbc"):
        path.write_bytes(path.read_bytes()[:-100])
    settings = {"CRESCENT_LOW_MEMORY": "1", "NUMBA_CACHE_DIR": str(tmp_path)}
    with new_site(workers=True, processes=None, env=settings) as site:
        site.wait_for_workers()
        assert (site.log.count("cache is damaged"), "ended with status" in site.log) == (1, False)
        assert len(site.processes("web")) == 1
        assert site.processes("hints") == site.processes("reviews") != []
        assert site.sql("SELECT count(*) FROM games_heartbeat") == [(2,)]

        browser = Browser(site.url)
        table = Table(browser, f"/deal/{UNCATALOGUED_DEAL}/")
        ask_for_hint(table)
        assert final_hint(table) in ("winnable", "unknown")
        review = f"/games/{table.play('r r r resign').state['game']}/review/"
        post(browser, review)
        wait_for(lambda: 'data-review="finished"' in browser.get(review, headers=HTMX).text, "the review")


@pytest.mark.parametrize(
    ("megabytes", "seconds", "searches"), [(None, 0.005, 1), (10**6, 0.005, 1), (1, 60, 3)]
)
def test_a_search_that_outgrows_the_limit_starts_again(settings, monkeypatch, megabytes, seconds, searches):
    settings.WORKER_MEGABYTES, seeds = megabytes, set()

    def solve(*args, seed, **kwargs):
        seeds.add(seed)
        return solver.solve(*args, seed=0, **kwargs)  # This seed finds no quick win.

    monkeypatch.setattr(search, "solve", solve)
    solution = search.solve_within_memory(deal(987_654_321), seconds, is_done=lambda: len(seeds) == 3)
    assert (solution.verdict, len(seeds)) == (solver.Verdict.UNKNOWN, searches)
