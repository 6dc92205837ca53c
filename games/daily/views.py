"""The daily deal: its board, its result and the calendar. Dates are the player's own."""

from datetime import date
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.visitors import SiteRequest
from games.daily.calendar import DailyCalendar
from games.daily.outcomes import FIRST_DAILY, another_try, daily_game, outcomes_by_day, tries_of_day
from games.daily.result import DailyResult
from games.daily.totals import totals_of_day
from games.models import Status
from games.play.rendering import render_board
from games.rules import quoted
from games.ui.refusals import refuse


@require_safe
def board(request: SiteRequest, day: date | None = None) -> HttpResponse:
    """The player's game of that day.

    With `?again`, a fresh try in place of one given up; with `?again=anyway`, also when the day is won.
    """
    day, player_id = day or timezone.localdate(), request.visitor.player_id
    if not _is_open(player_id, day):
        return _no_deal(request, day)
    game, again = daily_game(player_id, day), request.GET.get("again")
    if game.is_over and (again == "anyway" or (again is not None and game.status == Status.GIVEN_UP)):
        game = another_try(player_id, day)
    return render_board(request, game)


@require_safe
def result(request: SiteRequest, day: date) -> HttpResponse:
    player_id = request.visitor.player_id
    if not _is_open(player_id, day):
        return _no_deal(request, day)
    month = DailyCalendar(day.replace(day=1), timezone.localdate(), outcomes_by_day(player_id))
    page = DailyResult(
        month,
        month.day(day),
        tries_of_day(player_id, day),
        totals_of_day(day),
        link=request.build_absolute_uri(reverse("daily-day", args=[day])),
    )
    return render(request, "daily/result.html", {"result": page})


@require_safe
def calendar(request: SiteRequest) -> HttpResponse:
    today = timezone.localdate()
    text = request.GET.get("month") or f"{today:%Y-%m}"
    try:
        month = date.fromisoformat(f"{text}-01")
    except ValueError:
        reason = _("Give a year and a month, such as %(example)s, not %(text)s.")
        return refuse(request, "month: " + reason % {"example": f"{today:%Y-%m}", "text": quoted(text)}, 400)
    page = DailyCalendar(month, today, outcomes_by_day(request.visitor.player_id))
    if not FIRST_DAILY <= month <= page.last_day:
        return _no_deal(request, month)
    return render(request, "daily/calendar.html", {"calendar": page})


def _is_open(player_id: UUID, day: date) -> bool:
    """After a change of time zone, a day already played may be in the future."""
    return day >= FIRST_DAILY and (day <= timezone.localdate() or bool(tries_of_day(player_id, day)))


def _no_deal(request: SiteRequest, day: date) -> HttpResponse:
    return render(request, "daily/no_deal.html", {"day": day, "first_day": FIRST_DAILY}, status=404)
