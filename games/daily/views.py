"""The daily deal: its board, its result and the calendar. Dates are the player's own."""

from datetime import date
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_safe

from accounts.visitors import SiteRequest
from games.catalogue import daily_deal
from games.daily.calendar import DailyCalendar
from games.daily.outcomes import FIRST_DAILY, game_of_day, outcomes_by_day, tries_of_day, try_in_progress
from games.daily.result import DailyResult
from games.daily.totals import totals_of_day
from games.models import Status
from games.play.game_state import blank_game
from games.play.rendering import render_board
from games.rules import RuleSet, quoted
from games.ui.refusals import refuse


@require_safe
def board(request: SiteRequest, day: date | None = None) -> HttpResponse:
    """The player's game of that day.

    With `?again`, a fresh try in place of one given up; with `?again=anyway`, also when the day is won.
    """
    day, player_id = day or timezone.localdate(), request.visitor.player_id
    if not _is_open(player_id, day):
        return _no_deal(request, day)
    game, again = game_of_day(player_id, day), request.GET.get("again")
    if game and (again == "anyway" or (again is not None and game.status == Status.GIVEN_UP)):
        game = try_in_progress(tries_of_day(player_id, day))
    game = game or blank_game(player_id, RuleSet.STANDARD, daily_deal(day), timezone.now(), daily_date=day)
    return render_board(request, game)


@require_safe
def result(request: SiteRequest, day: date) -> HttpResponse:
    player_id = request.visitor.player_id
    if not _is_open(player_id, day):
        return _no_deal(request, day)
    page = DailyResult(
        DailyCalendar(day.replace(day=1), timezone.localdate(), outcomes_by_day(player_id)),
        day,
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
        return refuse(
            request, f"month must be a year and a month, such as {today:%Y-%m}, not {quoted(text)}.", 400
        )
    if not _has_deal(month):
        return _no_deal(request, month)
    page = DailyCalendar(month, today, outcomes_by_day(request.visitor.player_id))
    return render(request, "daily/calendar.html", {"calendar": page})


def _is_open(player_id: UUID, day: date) -> bool:
    """After a journey west, a day already played may lie ahead."""
    return _has_deal(day) or (day >= FIRST_DAILY and bool(tries_of_day(player_id, day)))


def _has_deal(day: date) -> bool:
    return FIRST_DAILY <= day <= timezone.localdate()


def _no_deal(request: SiteRequest, day: date) -> HttpResponse:
    return render(request, "daily/no_deal.html", {"day": day, "first_day": FIRST_DAILY}, status=404)
