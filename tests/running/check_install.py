"""The site as it is installed elsewhere, from a wheel and from a git URL (which takes the last commit).

"lowest" is the wheel with the oldest version of each dependency that its metadata allows.

These need a package index and compile the solver afresh, so pytest runs them only when given this file.
"""

import re
import subprocess
import sys
import tomllib

import pytest

from drivers.remote import Browser
from drivers.remote_coach import UNCATALOGUED_DEAL, ask_for_hint, final_hint
from drivers.servers import HEEDING_PERMISSIONS, ROOT, Site
from drivers.table import Table, sign_up
from drivers.vectors import winning_moves

pytestmark = pytest.mark.process
PAGES = ["/stats/", "/games/", "/daily/", "/rules/", "/strategy/", "/odds/", "/admin/"]
# From here the win takes a search, but one that any machine finishes in time.
WELL_ON_THE_WAY = """
    p+ p- ic p+ b+ pg a- b+ i+ i+ p- l- h- fp l- m- k- ld h- g- ib g- l+ fi bi bi bi fi b+ j+ p+ fa ef i- ca
    c+ i- a+ a+ i- i- i- p+ a+ c+ gn ag a+ kd nd cd ad ei k- oa ea en cl b- e+ m+ ce dm dm dm dn mn mn mn m-
    mc m- hm nh nh nh nh nh n- h- h- d- d- di d- d+ d+ fg r o+ k- d+ ae ja r k- e- m+ m+ ea e- a-
"""


def uv(*arguments):
    program = subprocess.check_output([sys.executable, ROOT / "scripts" / "find_uv.py"], text=True).strip()
    # From the checkout, so that its pinned versions apply.
    subprocess.run([program, "--quiet", *arguments], cwd=ROOT, check=True)


@pytest.fixture(params=["wheel", "lowest", "git"])
def installed(request, tmp_path):
    """The read-only folder of a new environment."""
    source = f"git+{ROOT.as_uri()}"
    if request.param != "git":
        uv("build", "--out-dir", tmp_path / "dist")
        (source,) = (tmp_path / "dist").glob("*.whl")
    folder = tmp_path / "environment"
    uv("venv", "--python", sys.executable, folder)
    install = ["pip", "install", "--python", folder, "--link-mode=copy", "--compile-bytecode", source]
    if request.param == "lowest":
        # Only what is named to uv counts as direct, so the wheel's dependencies are named too.
        direct = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
        install += ["--directory", tmp_path, "--resolution=lowest-direct", *direct]
    uv(*install)
    if request.param == "lowest":
        assert list(folder.glob("lib/*/site-packages/[Dd]jango-5.2.dist-info")), "Not the lowest versions."
    subprocess.run(["chmod", "-R", "a-w", folder], check=True)
    yield folder
    subprocess.run(["chmod", "-R", "u+w", folder], check=True)


def test_it_plays_hints_and_shows_statistics(installed, tmp_path, monkeypatch):
    assert subprocess.run([*HEEDING_PERMISSIONS, "touch", installed / "new"], capture_output=True).returncode
    monkeypatch.chdir(tmp_path)
    site = Site(tmp_path / "data", workers=True, processes=None)
    site.crescent = [*HEEDING_PERMISSIONS, installed / "bin" / "crescent"]
    for name in ("PYTHONPATH", "NUMBA_CACHE_DIR", "DJANGO_SETTINGS_MODULE"):
        del site.environment[name]
    with site:
        browser = Browser(site.url)
        Table(browser).play(winning_moves())
        assert sign_up(browser).status_code == 302
        assert browser.get("/stats.json").json()["win_rate"] == 1
        site.sql("UPDATE accounts_user SET is_staff = true")
        pages = [browser.get(path) for path in PAGES]
        assert [page.status_code for page in pages] == [200] * len(PAGES)
        files = {path for page in pages for path in re.findall(r'"(/static/[^"#]+)', page.text)}
        assert {browser.get(path).status_code for path in files} == {200}

        site.wait_for_workers()
        table = Table(browser, f"/deal/{UNCATALOGUED_DEAL}/").play(WELL_ON_THE_WAY)
        ask_for_hint(table)
        assert final_hint(table) == "winnable"
        assert site.sql("SELECT count(*) FROM django_tasks_database_dbtaskresult") != [(0,)]
    assert "Traceback" not in site.log
