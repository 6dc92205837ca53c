"""Keeping the coach's shared tables bounded."""

from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from django.db.models.functions import Now

from games.coach import limits
from games.models import Finding, Heartbeat, StoredChances, WinningLine

_ROWS_PER_DELETE = 900


def clear_old() -> int:
    """Delete the oldest results beyond the limit, and dead workers' heartbeats. Returns the rows deleted."""
    deleted, _ = Heartbeat.objects.filter(at__lt=Now() - limits.DEAD_AFTER).delete()
    for results in (Finding.objects.all(), StoredChances.objects.all()):
        excess = max(0, results.count() - limits.STORED_POSITIONS)
        deleted += _delete(results.order_by("found_at")[:excess])
    return deleted + _delete(WinningLine.objects.filter(~Exists(Finding.objects.filter(line=OuterRef("pk")))))


def _delete(rows: QuerySet[Any]) -> int:
    """In small transactions, so that no move waits long for SQLite's one write lock."""
    keys = list(rows.values_list("pk", flat=True))
    batches = (keys[at : at + _ROWS_PER_DELETE] for at in range(0, len(keys), _ROWS_PER_DELETE))
    return sum(rows.model.objects.filter(pk__in=batch).delete()[0] for batch in batches)
