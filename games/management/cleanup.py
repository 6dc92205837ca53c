"""Deleting what has outlived its use. docs/running.md states the schedule."""

from datetime import UTC, datetime, timedelta
from typing import Any

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import connection, transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from accounts.models import Allowance, Installation, Player
from accounts.visitors import COOKIE_LIFETIME, VISIT_PRECISION
from games.coach import jobs, knowledge
from games.models import Attempt, Game

FINISHED_JOBS_KEPT = timedelta(days=1)
# Small, because on SQLite every move waits for the batch in hand.
BATCH = 50
LONGEST_COUNTED_GAP = timedelta(days=14)


class Clock:
    """Time in which the site was seen to run.

    A long gap between two clean-ups does not count: either the clock leapt, or nobody could visit.
    """

    def __init__(self) -> None:
        self.now = timezone.now()
        longest = min(LONGEST_COUNTED_GAP, timedelta(days=settings.GUEST_RETENTION_DAYS / 2))
        with transaction.atomic():
            site, _ = Installation.objects.select_for_update().get_or_create(pk=Installation.ID)
            if self.now - site.cleaned_at > longest:
                site.gaps.append([site.cleaned_at.timestamp(), self.now.timestamp()])
            # A gap that ends in the future came from a wrong clock, which has since been corrected.
            site.gaps = [[start, end] for start, end in site.gaps if end <= self.now.timestamp()]
            site.cleaned_at = self.now
            site.save(update_fields=["cleaned_at", "gaps"])
        self._gaps: list[list[float]] = site.gaps

    def ago(self, age: timedelta) -> datetime:
        moment = (self.now - age).timestamp()
        for start, end in reversed(self._gaps):
            if moment < end:
                moment -= end - start
        return datetime.fromtimestamp(moment, UTC)


def clean_up() -> dict[str, int]:
    """How many of each kind were deleted. Safe while people play, and from several machines at once."""
    clock, guests = Clock(), Player.objects.filter(user=None)
    now, login_age = clock.now, timedelta(seconds=settings.SESSION_COOKIE_AGE)
    return {
        "guests": _delete_idle_guests(clock.ago(timedelta(days=settings.GUEST_RETENTION_DAYS))),
        # The row is what keeps a retired guest's cookie from working, so it outlasts the cookie.
        "retired guests": _delete(guests.filter(retired_at__lt=clock.ago(COOKIE_LIFETIME))),
        "sessions": _delete(Session.objects.filter(expire_date__lt=clock.ago(login_age) + login_age)),
        "rate limits": _delete(Allowance.objects.filter(refilled_at__lt=now)) + _delete_expired_cache(now),
        "jobs": _delete(jobs.finished_before(now - FINISHED_JOBS_KEPT)),
        "solver records": knowledge.delete_oldest() + jobs.delete_dead_heartbeats(),
        "database copies": _delete_old_copies(now - timedelta(days=settings.KEPT_COPIES_DAYS)),
    }


def _delete_idle_guests(cutoff: datetime) -> int:
    played_since = Game.objects.filter(player=OuterRef("pk"), last_played_at__gte=cutoff)
    tried_since = Attempt.objects.filter(player=OuterRef("pk"), played_at__gte=cutoff)
    idle = Player.objects.filter(
        ~Exists(played_since), ~Exists(tried_since), user=None, retired_at=None, created_at__lt=cutoff
    ).exclude(visited_at__gte=cutoff - VISIT_PRECISION)
    deleted = 0
    for guest_id in list(idle.values_list("pk", flat=True)):
        with transaction.atomic():
            # A guest who returns just now either takes the lock first and is kept, or waits for it.
            list(Player.objects.select_for_update().filter(pk=guest_id).values_list("pk"))
            list(Game.objects.select_for_update().filter(player_id=guest_id).values_list("pk"))
            deleted += _count_deleted(idle.filter(pk=guest_id))
    return deleted


def _delete_old_copies(cutoff: datetime) -> int:
    """A player who has been deleted must not live on in them, nor in what a killed restore left."""
    copies = [*settings.KEPT_COPIES_DIR.glob("*"), *settings.DATA_DIR.glob(".*.partial*")]
    old = [path for path in copies if path.is_file() and path.stat().st_mtime < cutoff.timestamp()]
    for path in old:
        path.unlink(missing_ok=True)
    return len(old)


def _delete(rows: QuerySet[Any]) -> int:
    deleted = 0
    while batch := list(rows.values_list("pk", flat=True)[:BATCH]):
        deleted += _count_deleted(rows.filter(pk__in=batch))
    return deleted


def _count_deleted(rows: QuerySet[Any]) -> int:
    """Not counting what went with them."""
    return rows.delete()[1].get(rows.model._meta.label, 0)


def _delete_expired_cache(now: datetime) -> int:
    """Django's database cache has no call for this."""
    table = connection.ops.quote_name(str(settings.CACHES["default"]["LOCATION"]))
    with connection.cursor() as cursor:
        cursor.execute(
            f"DELETE FROM {table} WHERE expires < %s", [connection.ops.adapt_datetimefield_value(now)]
        )
        return int(cursor.rowcount)
