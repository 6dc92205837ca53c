"""The list of a player's games: its columns and their sorts, one page of rows, and links to the others."""

from collections.abc import Iterator, Mapping
from datetime import date
from functools import cached_property
from typing import NamedTuple

from django.core.paginator import Paginator
from django.db.models import Exists, F, OrderBy, OuterRef, Subquery
from django.db.models.functions import Coalesce
from django.urls import reverse
from django.utils.dateformat import format as format_date

from games.models import ChallengeEntry, Game, GameQuerySet, ShareLink
from games.play.dealing import ANY_DEAL

PAGE_SIZE = 25
PRACTICE = "practice"
UNGRADED = "Ungraded"

Filters = Mapping[str, str | int | date]


class Column(NamedTuple):
    key: str
    field: str
    title: str
    rising: str
    falling: str
    falls_first: bool = False
    """Whether the first click on its heading puts the largest first."""


COLUMNS = [
    Column("date", "started_at", "Date", "Oldest first", "Newest first", falls_first=True),
    Column("deal", "deal", "Deal", "Lowest deal number", "Highest deal number"),
    Column("home", "cards_home", "Cards home", "Fewest cards home", "Most cards home", falls_first=True),
    Column("moves", "moves", "Moves", "Fewest moves", "Most moves"),
    Column("time", "elapsed_ms", "Time", "Shortest time", "Longest time"),
    Column("reshuffles", "reshuffles_used", "Reshuffles", "Fewest reshuffles", "Most reshuffles"),
    Column("undos", "undos", "Undos", "Fewest undos", "Most undos"),
]
DEFAULT_SORT = "-date"


def _sorts(column: Column) -> list[tuple[str, str]]:
    both = [(column.key, column.rising), (f"-{column.key}", column.falling)]
    return both[::-1] if column.falls_first else both


SORTS = [sort for column in COLUMNS for sort in _sorts(column)]


def ordering(sort: str) -> list[str | OrderBy]:
    """Ties go to the newest game, then to the id, so that no game falls between two pages."""
    (field,) = (column.field for column in COLUMNS if column.key == sort.lstrip("-"))
    # The databases disagree on where a game with no deal number goes.
    first = OrderBy(F(field), descending=sort.startswith("-"), nulls_last=field == "deal" or None)
    return [first, "-started_at", "id"]


class Heading(NamedTuple):
    key: str
    title: str
    url: str
    order: str
    """As aria-sort has it, or empty when the list is sorted by another column."""


class PageLink(NamedTuple):
    text: str
    url: str
    """Empty for a gap in the numbers."""
    is_current: bool


class Refinement(NamedTuple):
    text: str
    url: str
    """The same list without this filter."""


class GameList:
    def __init__(self, games: GameQuerySet, filters: Filters, sort: str, page: int) -> None:
        """A page past the end gives the last one: giving up a game can shorten the list under a link."""
        self.filters, self.sort = filters, sort
        # Sorting ids alone keeps a deep page as quick as the first; only 25 whole rows are ever read.
        self.page = Paginator(games.values_list("id", flat=True), PAGE_SIZE).get_page(page)

    @cached_property
    def games(self) -> list[Game]:
        ids = list(self.page)
        rows = Game.objects.defer("steps", "position", "reshuffle_marks").annotate(
            is_shared=Exists(ShareLink.objects.filter(game=OuterRef("pk"))),
            challenge_token=Coalesce(
                "challenge__token",
                Subquery(ChallengeEntry.objects.filter(game_id=OuterRef("pk")).values("challenge__token")),
            ),
        )
        by_id = rows.in_bulk(ids)
        return [by_id[game_id] for game_id in ids if game_id in by_id]

    @property
    def headings(self) -> list[Heading]:
        return [self._heading(column) for column in COLUMNS]

    @property
    def order(self) -> str:
        return dict(SORTS)[self.sort]

    @property
    def refinements(self) -> list[Refinement]:
        """The filters whose fields the page folds away."""
        return [
            Refinement(_filter_text(name, value), self._url(self.sort, 1, without=name))
            for name, value in self.filters.items()
            if name != "outcome"
        ]

    @cached_property
    def query(self) -> str:
        """This page's query string, with its question mark, for a link that leads back here."""
        return self._url(self.sort, self.page.number).removeprefix(reverse("history"))

    @property
    def previous_url(self) -> str:
        return self._url(self.sort, self.page.number - 1) if self.page.has_previous() else ""

    @property
    def next_url(self) -> str:
        return self._url(self.sort, self.page.number + 1) if self.page.has_next() else ""

    @property
    def page_links(self) -> Iterator[PageLink]:
        current = self.page.number
        for number in self.page.paginator.get_elided_page_range(current, on_each_side=1, on_ends=1):
            url = self._url(self.sort, number) if isinstance(number, int) else ""
            yield PageLink(str(number), url, number == current)

    def _heading(self, column: Column) -> Heading:
        (first, _), (second, _) = _sorts(column)
        order = {column.key: "ascending", f"-{column.key}": "descending"}.get(self.sort, "")
        return Heading(column.key, column.title, self._url(second if self.sort == first else first, 1), order)

    def _url(self, sort: str, page: int, without: str = "") -> str:
        query = {name: str(value) for name, value in self.filters.items() if name != without}
        if sort != DEFAULT_SORT:
            query["sort"] = sort
        if page > 1:
            query["page"] = str(page)
        return reverse("history", query=query)


def _filter_text(name: str, value: str | int | date) -> str:
    if isinstance(value, date):
        return f"{name.title()} {format_date(value, 'j M Y')}"
    if isinstance(value, int):
        return f"Deal {value:,}"
    return UNGRADED if value == ANY_DEAL else value.title()
