"""Answers to a post that was not carried out, for the board's script and for plain forms alike."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render

from accounts.limits import RateLimitError
from accounts.players import RetiredGuestError
from accounts.visitors import SiteRequest
from games.models import Game

View = Callable[..., HttpResponse]


def refuse(request: SiteRequest, reason: str, status: int) -> HttpResponse:
    if request.htmx:
        return HttpResponse(reason, content_type="text/plain; charset=utf-8", status=status)
    return render(request, "refused.html", {"reason": reason}, status=status)


def answers_refusals(view: View) -> View:
    """For views that call a service: turn the errors that any service may raise into answers."""

    @wraps(view)
    def guarded(request: SiteRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return view(request, *args, **kwargs)
        except RateLimitError as error:
            response = refuse(request, str(error), 429)
            response["Retry-After"] = error.retry_after
        except (Game.DoesNotExist, RetiredGuestError):
            # To its own page a game goes missing only when the login has changed, which a reload shows.
            response = render(request, "404.html", status=404)
            if request.htmx:
                response["HX-Refresh"] = "true"
        return response

    return guarded
