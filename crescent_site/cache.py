"""The cache in which allauth counts attempts."""

import time
from typing import Any

from django.core.cache.backends.db import DatabaseCache

from crescent_site import database

CLOCK_SKEW_SECONDS = 5
"""How far the clocks of two servers may differ."""


class Cache(DatabaseCache):
    def get(self, key: str, default: Any = None, version: int | None = None) -> Any:
        """Forget attempts that lie in the future, or setting the clock back would prolong a lock-out."""
        found = super().get(key, default, version)
        if key.startswith("allauth:rl:") and isinstance(found, list):
            return [moment for moment in found if moment <= time.time() + CLOCK_SKEW_SECONDS]
        return found

    def add(self, *args: Any, **kwargs: Any) -> bool:
        """Django hides a failed write as "already there", which allauth takes for too many tries."""
        is_added = super().add(*args, **kwargs)
        if not is_added:
            database.try_writing()
        return is_added
