"""Games in the admin: to look at, never to change. Only `games.play` writes them."""

from typing import Any
from uuid import UUID

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from accounts.admin import LargeTableAdmin
from accounts.models import User
from games.models import Game, LogEntry
from games.rules import format_record
from games.ui.wording import clock

RECENT_COMMANDS = 50_000


class ReadOnlyAdmin(LargeTableAdmin):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(Game)
class GameAdmin(ReadOnlyAdmin):
    list_display = ("__str__", "owner", "status", "level", "cards_home", "moves", "time", "last_played_at")
    list_filter = ("status", "rules", "level", "is_practice")
    list_select_related = ("player__user",)
    ordering = ("-last_played_at",)
    search_fields = ("id",)
    search_help_text = (
        "Search by username, player id or game id. "
        f"Without a search, these are the games of the latest {RECENT_COMMANDS:,} commands."
    )
    fieldsets = (
        (
            None,
            {"fields": ("id", "owner", "rules", "deal", "level", "daily_date", "is_practice", "is_repeat")},
        ),
        ("Outcome", {"fields": ("status", "cards_home", "moves", "reshuffles_used", "undos", "hints")}),
        ("Time", {"fields": ("started_at", "last_played_at", "ended_at", "time")}),
        ("Play", {"fields": ("position", "game_record", "commands")}),
    )

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Game], search_term: str
    ) -> tuple[QuerySet[Game], bool]:
        """Each branch starts from an index, so sorting and filtering never see the whole table."""
        if not search_term:
            return queryset.filter(
                pk__in=LogEntry.objects.order_by("-id").values("game")[:RECENT_COMMANDS]
            ), False
        if key := _as_uuid(search_term):
            return queryset.filter(Q(pk=key) | Q(player=key)), False
        users = User.objects.named(search_term.strip().replace("\0", ""))
        return queryset.filter(player__in=users.values("player")), False

    @admin.display(description="Player")
    def owner(self, game: Game) -> str:
        return _search_link("games_game", game.player_id, str(game.player))

    @admin.display(ordering="elapsed_ms")
    def time(self, game: Game) -> str:
        return clock(game.elapsed_ms)

    @admin.display(description="Record")
    def game_record(self, game: Game) -> str:
        return format_html("<pre>{}</pre>", format_record(game.record))

    def commands(self, game: Game) -> str:
        return _search_link("games_logentry", game.id, f"{game.seq:,} in the log")


@admin.register(LogEntry)
class LogEntryAdmin(ReadOnlyAdmin):
    list_display = ("at", "seq", "command", "played_in")
    fields = list_display
    ordering = ("-id",)
    sortable_by = ()
    search_fields = ("game__id",)
    search_help_text = "Search by game id."

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[LogEntry], search_term: str
    ) -> tuple[QuerySet[LogEntry], bool]:
        if not search_term:
            return queryset, False
        return queryset.filter(game=_as_uuid(search_term)).order_by("seq"), False

    @admin.display(description="Game")
    def played_in(self, entry: LogEntry) -> str:
        address = reverse("admin:games_game_change", args=[entry.game_id])
        return format_html('<a href="{}">{}</a>', address, entry.game_id)


def _search_link(model: str, key: UUID, text: str) -> str:
    address = reverse(f"admin:{model}_changelist", query={"q": str(key)})
    return format_html('<a href="{}"><bdi>{}</bdi></a>', address, text)


def _as_uuid(text: str) -> UUID | None:
    try:
        return UUID(text.strip())
    except ValueError:
        return None
