"""docs/running.md, whose recipes the tests run as they are written."""

import os
import re
import subprocess
import sys
from pathlib import Path

from drivers.postgres import find_programs
from drivers.servers import ROOT

MANUAL = (ROOT / "docs" / "running.md").read_text()


def recipe(heading, changes=None):
    """The first code block under a heading, with the example's names changed to real ones."""
    text = re.search(rf"(?ms)^#+ {re.escape(heading)}$.*?^```\w+\n(.*?)^```", MANUAL)[1]
    for example, real in (changes or {}).items():
        assert example in text
        text = text.replace(example, str(real))
    return text


def follow(script, site, folder):
    """Run a recipe in a shell with the site's settings. Returns what it printed."""
    programs = [Path(sys.executable).parent, find_programs(), site.environment["PATH"]]
    environment = {**site.environment, "PATH": os.pathsep.join(map(str, filter(None, programs)))}
    done = subprocess.run(
        ["sh", "-eu", "-c", script], env=environment, cwd=folder, capture_output=True, text=True, timeout=300
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
