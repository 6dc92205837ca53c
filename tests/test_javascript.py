"""Runs every `*.test.js` under tests/ with Node's own test runner."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

TESTS = Path(__file__).parent
FILES = sorted(path.relative_to(TESTS).as_posix() for path in TESTS.rglob("*.test.js"))


@pytest.mark.parametrize("name", FILES)
def test_with_node(name):
    node = shutil.which("node")
    if node is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("No Node.js: install version 20 or later.")
    run = subprocess.run([node, "--test", name], cwd=TESTS, capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stdout + run.stderr
