"""Who is asking: the player behind a request, with or without an account."""

import uuid
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.functional import cached_property
from django_htmx.middleware import HtmxDetails

from accounts.addresses import client_address
from accounts.models import Player, User
from accounts.preferences import Preferences
from accounts.time_zones import DEVICE_ZONE_COOKIE, LazyZone, first_known_zone

GUEST_COOKIE = "guest"
PREFERENCES_COOKIE = "preferences"
FORGET_COOKIE = "forget"
COOKIE_LIFETIME = timedelta(days=400)  # The most that browsers allow.
VISIT_PRECISION = timedelta(hours=1)
"""A guest's visit is written down no more often than this."""


class Visitor:
    """Everything is looked up on first use, so a request that needs no identity pays nothing."""

    def __init__(self, request: HttpRequest) -> None:
        self._request = request
        self._cookies: dict[str, str | None] = {}
        self._clears_device = False

    @property
    def user(self) -> User | None:
        user = self._request.user
        return user if isinstance(user, User) else None

    @property
    def player_id(self) -> uuid.UUID:
        user = self.user
        return user.player_id if user else self._guest_id

    @property
    def address(self) -> str:
        return client_address(self._request)

    @property
    def presented_guest_id(self) -> uuid.UUID | None:
        """The guest that the request's cookie names, retired or not."""
        return uuid.UUID(self._guest_token) if self._guest_token else None

    @property
    def is_retired_guest(self) -> bool:
        """The request brings no login, and the cookie of a guest who has since got one."""
        return not self.user and bool(self._guest_row and self._guest_row.retired_at)

    @cached_property
    def _guest_token(self) -> str:
        return self._request.get_signed_cookie(GUEST_COOKIE, default=None) or ""

    @cached_property
    def _guest_id(self) -> uuid.UUID:
        presented = self.presented_guest_id
        # A retired guest owns nothing and `lock_player` refuses it, so a move can skip this query.
        if presented and self._request.method == "POST":
            return presented
        if presented and not self.is_retired_guest:
            self._cookies.setdefault(GUEST_COOKIE, self._guest_token)
            return presented
        guest_id = uuid.uuid4()
        self._cookies[GUEST_COOKIE] = str(guest_id)
        return guest_id

    @cached_property
    def _guest_row(self) -> Player | None:
        presented = self.presented_guest_id
        return Player.objects.filter(pk=presented).first() if presented else None

    def note_visit(self, response: HttpResponse) -> None:
        """Any page keeps a guest's games from the clean-up. A move does too, by its own time in its game."""
        is_page = "HX-Request" not in self._request.headers and "html" in response.get("Content-Type", "")
        if response.status_code >= 500 or not (is_page or "_guest_row" in vars(self)):
            return
        # A page that could be shown is not spoilt by a full disk.
        with suppress(DatabaseError):
            guest, now = self._guest_row, timezone.now()
            if guest and abs(now - (guest.visited_at or guest.created_at)) > VISIT_PRECISION:
                Player.objects.filter(pk=guest.pk).update(visited_at=now)

    @cached_property
    def preferences(self) -> Preferences:
        return Preferences.from_stored(self.user.preferences) if self.user else self.guest_preferences

    @cached_property
    def guest_preferences(self) -> Preferences:
        preferences = Preferences.from_cookie(self._request.get_signed_cookie(PREFERENCES_COOKIE, None) or "")
        # Releases before 1.2.0 wrote a guest's id without dashes.
        if self._guest_token and "-" not in self._guest_token:
            return self._upgrade_cookies(preferences)
        return preferences

    def _upgrade_cookies(self, preferences: Preferences) -> Preferences:
        """Easy was the default level, so no cookie names it. A guest who has played keeps it."""
        if self._cookies.get(GUEST_COOKIE, self._guest_token) == self._guest_token:
            self._cookies[GUEST_COOKIE] = str(self.presented_guest_id)
        if preferences.level == Preferences().level and self._guest_row and not self._guest_row.retired_at:
            preferences = replace(preferences, level="easy")
            self._cookies.setdefault(PREFERENCES_COOKIE, preferences.to_cookie())
        return preferences

    @property
    def device_time_zone(self) -> ZoneInfo:
        return first_known_zone(self._request.COOKIES.get(DEVICE_ZONE_COOKIE, ""))

    @property
    def time_zone(self) -> ZoneInfo:
        return first_known_zone(self.preferences.time_zone, self.device_time_zone.key)

    def save_preferences(self, preferences: Preferences) -> None:
        self.preferences = preferences
        if user := self.user:
            user.preferences = preferences.to_stored()
            # Not `save`, which fails if another tab has just deleted the account.
            User.objects.filter(pk=user.pk).update(preferences=user.preferences)
        else:
            self._cookies[PREFERENCES_COOKIE] = preferences.to_cookie()

    def forget_guest(self) -> None:
        self._cookies[GUEST_COOKIE] = None

    def forget_guest_preferences(self) -> None:
        if PREFERENCES_COOKIE in self._request.COOKIES | self._cookies:
            self._cookies[PREFERENCES_COOKIE] = None

    def clear_device(self) -> None:
        """Have the next page's script empty the browser's storage. `Clear-Site-Data` would need HTTPS."""
        self._clears_device = True

    def write_cookies(self, response: HttpResponse) -> None:
        if self._clears_device:
            secure = settings.SESSION_COOKIE_SECURE
            response.set_cookie(FORGET_COOKIE, "1", max_age=COOKIE_LIFETIME, samesite="Lax", secure=secure)
        for name, value in self._cookies.items():
            if value is None:
                response.delete_cookie(name, samesite="Lax")
            else:
                response.set_signed_cookie(
                    name,
                    value,
                    max_age=COOKIE_LIFETIME,
                    httponly=True,
                    samesite="Lax",
                    secure=settings.SESSION_COOKIE_SECURE,
                )


class SiteRequest(HttpRequest):
    """A request as views see it, after the middleware."""

    visitor: Visitor
    htmx: HtmxDetails


class VisitorMiddleware:
    """Gives each request its `visitor` and their time zone, and sends back the cookies that they need."""

    def __init__(self, get_response: Callable[[SiteRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: SiteRequest) -> HttpResponse:
        request.visitor = Visitor(request)
        with timezone.override(LazyZone(lambda: request.visitor.time_zone)):
            response = self.get_response(request)
        request.visitor.note_visit(response)
        request.visitor.write_cookies(response)
        return response


def template_context(request: HttpRequest) -> dict[str, object]:
    return {
        # An error page may be rendered before the middleware has run.
        "visitor": getattr(request, "visitor", None),
        "guest_retention_days": settings.GUEST_RETENTION_DAYS,
        "mail_configured": settings.MAIL_CONFIGURED,
    }
