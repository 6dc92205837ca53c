"""The list of a player's games: its columns and their sorts, one page of rows, and links to the others."""

from collections.abc import Iterator, Mapping
from datetime import date
from typing import TYPE_CHECKING, NamedTuple

from django.core.paginator import Paginator
from django.db.models import Exists, F, OrderBy, OuterRef, Subquery
from django.db.models.functions import Coalesce
from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from games.models import ChallengeEntry, Game, GameQuerySet, ShareLink
from games.models.game import LEVELS, RULE_SETS, deal_name
from games.play.dealing import ANY_DEAL
from games.ui.wording import full_day

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

PAGE_SIZE = 25
PRACTICE = "practice"
UNGRADED = _("Ungraded")

Filters = Mapping[str, str | int | date]


class Column(NamedTuple):
    key: str
    field: str
    title: "StrOrPromise"
    rising: "StrOrPromise"
    falling: "StrOrPromise"
    falls_first: bool = False
    """Whether the first click on its heading puts the largest first."""


COLUMNS = [
    Column("date", "started_at", _("Date"), _("Oldest first"), _("Newest first"), falls_first=True),
    Column("deal", "deal", _("Deal"), _("Lowest deal number"), _("Highest deal number")),
    Column(
        "home", "cards_home", _("Cards home"), _("Fewest cards home"), _("Most cards home"), falls_first=True
    ),
    Column("moves", "moves", _("Moves"), _("Fewest moves"), _("Most moves")),
    Column("time", "elapsed_ms", _("Time"), _("Shortest time"), _("Longest time")),
    Column("reshuffles", "reshuffles_used", _("Reshuffles"), _("Fewest reshuffles"), _("Most reshuffles")),
    Column("undos", "undos", _("Undos"), _("Fewest undos"), _("Most undos")),
]
DEFAULT_SORT = "-date"


def _sorts(column: Column) -> list[tuple[str, "StrOrPromise"]]:
    both = [(column.key, column.rising), (f"-{column.key}", column.falling)]
    return both[::-1] if column.falls_first else both


SORTS = [sort for column in COLUMNS for sort in _sorts(column)]


def ordering(sort: str) -> list[str | OrderBy]:
    """Ties go to the newest game, then to the id, so that no game falls between two pages."""
    (field,) = (column.field for column in COLUMNS if column.key == sort.lstrip("-"))
    # The databases disagree on where a game with no deal number goes.
    first = OrderBy(F(field), descending=sort.startswith("-"), nulls_last=field == "deal" or None)
    # A time that cannot be believed is neither short nor long.
    timed_first = ["-is_timed"] if field == "elapsed_ms" else []
    return [*timed_first, first, "-started_at", "id"]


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
            has_news=Exists(
                ChallengeEntry.objects.filter(challenge__game=OuterRef("pk"), sender_has_news=True)
            ),
            challenge_token=Coalesce(
                "challenge__token",
                Subquery(
                    ChallengeEntry.objects.filter(game_id=OuterRef("pk"))
                    .order_by("-pk")
                    .values("challenge__token")[:1]
                ),
            ),
        )
        by_id = rows.in_bulk(ids)
        return [by_id[game_id] for game_id in ids if game_id in by_id]

    @property
    def headings(self) -> list[Heading]:
        return [self._heading(column) for column in COLUMNS]

    @property
    def order(self) -> str:
        return str(dict(SORTS)[self.sort])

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
        for page in self.page.paginator.get_elided_page_range(current, on_each_side=1, on_ends=1):
            url = self._url(self.sort, page) if isinstance(page, int) else ""
            yield PageLink(str(page), url, page == current)

    def _heading(self, column: Column) -> Heading:
        first, second = dict(_sorts(column))
        order = {column.key: "ascending", f"-{column.key}": "descending"}.get(self.sort, "")
        return Heading(
            column.key, str(column.title), self._url(second if self.sort == first else first, 1), order
        )

    def _url(self, sort: str, page: int, without: str = "") -> str:
        query = {name: str(value) for name, value in self.filters.items() if name != without}
        if sort != DEFAULT_SORT:
            query["sort"] = sort
        if page > 1:
            query["page"] = str(page)
        return reverse("history", query=query)


def _filter_text(name: str, value: str | int | date) -> str:
    if isinstance(value, date):
        words = _("From %(day)s") if name == "from" else _("To %(day)s")
        return words % {"day": full_day(value)}
    if isinstance(value, int):
        return deal_name(value)
    return str(dict([*RULE_SETS, *LEVELS, (ANY_DEAL, UNGRADED)])[value])
