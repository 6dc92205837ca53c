"""Asking a real site's workers for help."""

import re
from typing import TYPE_CHECKING

from drivers.waiting import wait_for

if TYPE_CHECKING:
    from drivers.table import Table

HTMX = {"HX-Request": "true"}
UNCATALOGUED_DEAL = 123_456_783
"""Only a search can hint at it, and a short one does."""


def ask_for_hint(table: "Table") -> None:
    path = f"/games/{table.state['game']}/hint/"
    assert table.client.post(path, {**table.hidden, "seq": table.seq}, headers=HTMX).status_code == 200


def final_hint(table: "Table") -> str:
    """The verdict on the hint that was asked for, once the search is over."""

    def verdict() -> re.Match[str] | None:
        page = table.client.get(f"/games/{table.state['game']}/hint/", headers=HTMX).text
        return re.search(r'data-hint="(winnable|lost|unknown|failed)"', page)

    return wait_for(verdict, "the hint")[1]
