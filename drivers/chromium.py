"""Finding and starting Chromium, for the browser tests and the benchmarks."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import Browser, Playwright

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


def find_chromium(playwright: Playwright, *, prefer_shell: bool = False) -> str | None:
    """Chromium from the setting, from PATH, or Playwright's own, fetched if need be; else None.

    The headless shell is the same engine without the browser's own window, and opens a page at half the cost.
    """
    names = ["chromium", "chromium-browser", "google-chrome", "chrome"]
    names.insert(0 if prefer_shell else len(names), "chromium-headless-shell")
    if found := os.environ.get("CRESCENT_CHROMIUM") or next(filter(None, map(shutil.which, names)), None):
        return found
    own = Path(playwright.chromium.executable_path)
    if not own.exists():
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], capture_output=True)
    return str(own) if own.exists() else None


def launch(playwright: Playwright, path: str | None) -> Browser:
    return playwright.chromium.launch(executable_path=path, args=QUIET)
