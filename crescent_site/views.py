"""Views that belong to the site as a whole."""

import sys

from django.conf import settings
from django.db import Error, connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.limits import RateLimitError
from accounts.usernames import username_key
from crescent_site import database

HEALTH_CHECKS = ("/healthz", "/readyz")


@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except Error:
        return _plain("The database does not answer.\n", 503)
    return _plain("ok\n", 200)


@require_safe
def readyz(request: HttpRequest) -> HttpResponse:
    """Unlike `healthz`, this notices a full disk or a read-only database."""
    try:
        database.try_writing()
    except Error:
        return _plain("The database takes no writes.\n", 503)
    return _plain("ok\n", 200)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """A stale token nearly always means a login or logout in another tab, which a reload mends."""
    if _has_already_happened(request):
        return redirect("home")
    response = render(request, "403_csrf.html", status=403)
    if _from_htmx(request):
        response["HX-Refresh"] = "true"
    return response


def _has_already_happened(request: HttpRequest) -> bool:
    """Logging in or out changes the token, so the second click of a double click brings the old one."""
    route = request.resolver_match.url_name if request.resolver_match else None
    if "csrfmiddlewaretoken" not in request.POST and "X-CSRFToken" not in request.headers:
        return False
    if not request.user.is_authenticated:
        return route in ("account_logout", "delete-account")
    name = {"account_login": "login", "account_signup": "username"}.get(route or "")
    return name is not None and username_key(request.POST.get(name, "")) == request.user.username_key


def server_error(request: HttpRequest) -> HttpResponse:
    """The database can also fail outside a view, where `DatabaseFaultMiddleware` does not see it."""
    if isinstance(sys.exception(), database.FAULTS):
        return unavailable(request)
    # Not Django's own view, which reads the request's form again, and so may fail in the same way.
    return HttpResponse(render_to_string("500.html"), status=500)


def unavailable(request: HttpRequest) -> HttpResponse:
    if _from_htmx(request):
        response = _plain(_("The site cannot reach or write its database just now. Try again shortly."), 503)
    else:
        # Without the request, so that nothing in the page asks the database who is logged in.
        response = HttpResponse(render_to_string("503.html"), status=503)
    response["Retry-After"] = 2
    return response


def too_large(request: HttpRequest) -> HttpResponse:
    megabytes = settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 2**20
    reason = _("That is too large: a request holds at most %(size)s MB, and a game record at most 1 MB.")
    return _refusal(request, reason % {"size": megabytes}, 413)


def wrong_charset(request: HttpRequest) -> HttpResponse:
    return _refusal(request, _("Forms must be sent as UTF-8. Nothing was changed."), 400)


def too_many(request: HttpRequest, error: RateLimitError) -> HttpResponse:
    response = _refusal(request, str(error), 429)
    response["Retry-After"] = error.retry_after
    return response


def unknown_host(request: HttpRequest) -> HttpResponse:
    # Plain, because the page's styles would be refused at this address too.
    return _plain(
        "This site does not answer to the host name in your address bar.\n"
        "If you run it, add the name to CRESCENT_ALLOWED_HOSTS, or set CRESCENT_SITE_URL.\n",
        400,
    )


def _refusal(request: HttpRequest, reason: str, status: int) -> HttpResponse:
    if _from_htmx(request):
        return _plain(reason, status)
    return render(request, "refused.html", {"reason": reason}, status=status)


def _from_htmx(request: HttpRequest) -> bool:
    return request.headers.get("HX-Request") == "true"


def _plain(text: str, status: int) -> HttpResponse:
    return HttpResponse(text, content_type="text/plain; charset=utf-8", status=status)
