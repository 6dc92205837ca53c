"""The admin of accounts, and lists that cost the same however large their table grows."""

from collections.abc import Sequence
from typing import Any

from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.functional import cached_property

from accounts.models import User

LONGEST_LIST = 10_000


class CappedPaginator(Paginator[Any]):
    """Counts no further than anyone would page. A search reaches the rest."""

    object_list: QuerySet[Any]

    @cached_property
    def count(self) -> int:
        return self.object_list.order_by().values("pk")[:LONGEST_LIST].count()


class LargeTableAdmin(admin.ModelAdmin[Any]):
    paginator = CappedPaginator
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER


admin.site.site_header = admin.site.site_title = "Crescent Solitaire"
# The admin's own login form has no rate limit, so staff log in where everyone does.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]


@admin.register(User)
class UserAdmin(LargeTableAdmin, auth_admin.UserAdmin[User]):
    list_display = ("username", "email", "date_joined", "last_login", "is_active", "is_staff")
    list_filter = ("is_active", "is_staff")
    ordering = ("-id",)
    search_fields = ("username", "email")
    readonly_fields = ("date_joined", "last_login", "preferences")
    fieldsets = (
        (None, {"fields": ("username", "password", "email")}),
        ("Activity", {"fields": ("date_joined", "last_login", "preferences")}),
        ("Permissions", {"fields": ("is_active", "is_staff", "is_superuser", "groups", "user_permissions")}),
    )

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[User], search_term: str
    ) -> tuple[QuerySet[User], bool]:
        search_term = search_term.replace("\0", "")
        found, has_duplicates = super().get_search_results(request, queryset, search_term)
        return found | (queryset & User.objects.named(search_term)), has_duplicates

    def get_deleted_objects(self, objs: Sequence[User] | QuerySet[User], request: HttpRequest) -> Any:
        """The games go with the player, which the admin cannot see from here."""
        listed, *rest = super().get_deleted_objects(objs, request)
        return [*listed, "Every game of theirs, with its log"], *rest
