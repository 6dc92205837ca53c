from collections.abc import Callable

from django.http import HttpResponse
from django.utils import timezone

from accounts.time_zones import LazyZone
from accounts.visitors import SiteRequest, Visitor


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
