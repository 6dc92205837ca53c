"""What every request passes through, besides Django's own middleware."""

import codecs
import logging
from collections.abc import Callable
from http import HTTPStatus

from django.conf import settings
from django.core.exceptions import DisallowedHost, MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from accounts import work
from accounts.limits import RateLimitError
from accounts.visitors import GUEST_COOKIE
from crescent_site import database, views
from crescent_site.storage import keys

logger = logging.getLogger(__name__)
View = Callable[[HttpRequest], HttpResponse]

MAX_DRAIN_BYTES = 8 * 2**20
"""An oversized request up to this size is read and dropped. The manual has nginx refuse larger ones."""


def known_hosts_only(get_response: View) -> View:
    """Django answers a host name it does not know with a bare 400 and a traceback; say what to do instead."""

    def middleware(request: HttpRequest) -> HttpResponse:
        try:
            request.get_host()
        except DisallowedHost:
            return views.unknown_host(request)
        return get_response(request)

    return middleware


def withdraw_hsts(get_response: View) -> View:
    """For 0 seconds Django sends no header, and browsers would keep to the last one that they saw."""
    if settings.SECURE_HSTS_SECONDS or not settings.SECURE_SSL_REDIRECT:
        raise MiddlewareNotUsed

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if request.is_secure():
            response["Strict-Transport-Security"] = "max-age=0"
        return response

    return middleware


def right_key_only(get_response: View) -> View:
    """Only `crescent serve` checks the key as it starts. Elsewhere an unreadable cookie is the first sign.

    Going on would replace that cookie, and the guest's games with it.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        is_unreadable = GUEST_COOKIE in request.COOKIES and not request.get_signed_cookie(GUEST_COOKIE, None)
        if is_unreadable and not keys.fit_the_data(keys.current_keys()):
            logger.error(keys.wrong_key_advice())
            return views.unavailable(request)
        return get_response(request)

    return middleware


def private_by_default(get_response: View) -> View:
    """Keep pages out of proxies, and out of the Back button after a logout, unless a view says otherwise."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Cache-Control", "private, no-store")
        return response

    return middleware


def complete_refusals(get_response: View) -> View:
    """Django's 405 has no page, and allauth's 429 no Retry-After."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.status_code == HTTPStatus.METHOD_NOT_ALLOWED:
            response.content = render_to_string("405.html", request=request)
        elif response.status_code == HTTPStatus.TOO_MANY_REQUESTS:
            # allauth names no time. Its limits count by the minute.
            response.headers.setdefault("Retry-After", "60")
        return response

    return middleware


def limit_request_size(get_response: View) -> View:
    """Refuse by the announced length, and keep none of it. Django's own limit leaves out uploads."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length = str(request.META.get("CONTENT_LENGTH", ""))
        if length.isdecimal() and (len(length) > 20 or int(length) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE):
            # A proxy that is cut off in mid-upload answers 502, in place of the explanation.
            if len(length) <= 20 and int(length) <= MAX_DRAIN_BYTES:
                while request.read(2**16):
                    pass
            return views.too_large(request)
        return get_response(request)

    return middleware


def utf8_only(get_response: View) -> View:
    """Django reads a request in any charset that it names, but raises at every look at such a form."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if charset := request.encoding:
            request.encoding = "utf-8"
            is_form = request.content_type == "application/x-www-form-urlencoded"
            if is_form and codecs.lookup(charset).name != "utf-8":
                return views.wrong_charset(request)
        return get_response(request)

    return middleware


class WorkMiddleware:
    """Charges each request for its size, answers any rate limit with 429, and ends a slow request's turn."""

    def __init__(self, get_response: View) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        with work.one_request():
            try:
                # Reading comes first, so that a slow upload holds no turn.
                work.charge(request, len(request.body) // work.BYTES_PER_MOVE)
            except RateLimitError as error:
                return views.too_many(request, error)
            return self.get_response(request)

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        return views.too_many(request, exception) if isinstance(exception, RateLimitError) else None


class DatabaseFaultMiddleware:
    """A database that is away or full is no bug: one line in the log, and an answer that invites a retry."""

    def __init__(self, get_response: View) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, database.FAULTS):
            return None
        logger.error("The database failed: %s", database.first_line(exception))
        return views.unavailable(request)
