"""A player's data is theirs: to download, and to delete."""

from collections.abc import Iterator

from allauth.account.forms import ReauthenticateForm
from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.views import redirect_to_login
from django.db.models import F, Sum
from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods, require_safe

from accounts import work
from accounts.visitors import SiteRequest
from games.models import Attempt, Game
from games.player_data import csv_export, json_export
from games.player_data.deletion import delete_player

MOVES_PER_ROW = 20
"""Writing out a game's row is as much work as replaying this many moves."""


class GuestConfirmationForm(forms.Form):
    confirm = forms.BooleanField(
        label=gettext_lazy("Erase all my games for good"),
        error_messages={"required": gettext_lazy("Tick the box to confirm. Nothing has been erased.")},
    )


@require_safe
def overview(request: SiteRequest) -> HttpResponse:
    has_attempts = Attempt.objects.filter(player_id=request.visitor.player_id).exists()
    context = {"game_count": _game_count(request), "has_attempts": has_attempts}
    return render(request, "player_data/your_data.html", context)


@require_safe
def export_csv(request: SiteRequest) -> HttpResponseBase:
    if _login_has_ended(request):
        return _log_in_again(request)
    chunks = csv_export.stream(request.visitor.player_id, request.visitor.time_zone)
    content = work.download(request, chunks, _game_count(request) * MOVES_PER_ROW)
    return _download(content, "text/csv; charset=utf-8", "csv")


@require_safe
def export_json(request: SiteRequest) -> HttpResponseBase:
    if _login_has_ended(request):
        return _log_in_again(request)
    visitor = request.visitor
    chunks = json_export.stream(visitor.player_id, visitor.user, visitor.preferences)
    size = Sum(F("opening") + F("seq") + MOVES_PER_ROW, default=0)
    moves = Game.objects.owned_by(visitor.player_id).aggregate(size=size)["size"]
    return _download(work.download(request, chunks, moves), "application/json", "json")


@require_http_methods(["GET", "HEAD", "POST"])
def delete(request: SiteRequest) -> HttpResponse:
    visitor, user = request.visitor, request.visitor.user
    if user is None and "password" in request.POST and "confirm" not in request.POST:
        messages.info(
            request, _("You are no longer logged in. If you had just deleted your account, it is gone.")
        )
        return redirect("your-data")
    data = request.POST if request.method == "POST" else None
    # An account confirms with its password, and wrong guesses are limited as they are at login.
    form = ReauthenticateForm(data, user=user) if user else GuestConfirmationForm(data)
    if not form.is_valid():
        return render(request, "player_data/delete.html", {"form": form, "game_count": _game_count(request)})
    delete_player(visitor.player_id)
    if user:
        logout(request)
    visitor.forget_guest()
    visitor.clear_device()
    messages.success(
        request, _("Your account and its games are deleted.") if user else _("Your games are erased.")
    )
    return redirect("your-data")


def _login_has_ended(request: SiteRequest) -> bool:
    """The export would be a new guest's, and empty. An account's pages add `?account` to their links."""
    visitor = request.visitor
    has_old_login = settings.SESSION_COOKIE_NAME in request.COOKIES and not visitor.presented_guest_id
    return not visitor.user and ("account" in request.GET or has_old_login)


def _log_in_again(request: SiteRequest) -> HttpResponse:
    messages.warning(request, _("Nothing was downloaded. Log in again to get your data."))
    return redirect_to_login(reverse("your-data"))


def _game_count(request: SiteRequest) -> int:
    return Game.objects.owned_by(request.visitor.player_id).count()


def _download(chunks: Iterator[str], content_type: str, extension: str) -> StreamingHttpResponse:
    disposition = content_disposition_header(True, f"crescent-{timezone.localdate()}.{extension}")
    return StreamingHttpResponse(
        chunks, content_type=content_type, headers={"Content-Disposition": disposition}
    )
