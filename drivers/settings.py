"""The site's own settings, on a throw-away data folder."""

import atexit
import os
import shutil
import tempfile

_data_dir = tempfile.mkdtemp(prefix="crescent-test-")
atexit.register(shutil.rmtree, _data_dir, ignore_errors=True)
os.environ["CRESCENT_DATA_DIR"] = _data_dir
# Playwright runs an event loop in the test's thread, which Django would take for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"

from crescent_site.settings import *  # noqa: E402, F403
from crescent_site.settings import DATA_DIR, DATABASES, MIDDLEWARE  # noqa: E402

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, because threads that share an in-memory database fail instead of waiting for a lock.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
    # This database need not outlast a power cut, so no commit waits for the disk.
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
else:
    # Tests of concurrency start more threads than a web process has, on a machine that may be busy.
    DATABASES["default"]["OPTIONS"]["pool"] |= {"max_size": 40, "timeout": 60}

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

# Tests of races need their requests to run side by side, as they do in two web processes.
MIDDLEWARE.remove("crescent_site.lanes.moves_first")
