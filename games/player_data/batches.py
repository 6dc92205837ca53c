"""Reading a player's rows a batch at a time."""

from collections.abc import Iterator
from typing import TypeVar

from django.db.models import Model, QuerySet

Row = TypeVar("Row", bound=Model)


def in_batches(rows: QuerySet[Row], time: str, size: int) -> Iterator[list[Row]]:
    """Oldest first by the field `time`.

    Each batch is a query of its own: a cursor would stay open while a download is paused, and would not
    work through PgBouncer.
    """
    rest = rows = rows.order_by(time, "pk")
    while batch := list(rest[:size]):
        yield batch
        last = getattr(batch[-1], time)
        rest = rows.filter(**{f"{time}__gte": last}).exclude(**{time: last, "pk__lte": batch[-1].pk})
