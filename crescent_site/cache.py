"""The cache in which allauth counts attempts."""

from typing import Any

from django.core.cache.backends.db import DatabaseCache

from crescent_site import database


class Cache(DatabaseCache):
    def add(self, *args: Any, **kwargs: Any) -> bool:
        """Django hides a failed write as "already there", which allauth takes for too many tries."""
        is_added = super().add(*args, **kwargs)
        if not is_added:
            database.try_writing()
        return is_added
