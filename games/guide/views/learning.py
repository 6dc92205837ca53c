"""Lessons, played on the board."""

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts.visitors import SiteRequest
from games.catalogue import Level
from games.guide.exercises import lesson_exercises
from games.guide.first_steps import load_first_steps
from games.play.dealing import next_deal
from games.puzzles.board import answer_post, show
from games.puzzles.exercises import Exercise
from games.rules import RuleSet
from games.ui.refusals import answers_refusals


@require_safe
def practice(request: SiteRequest) -> HttpResponse:
    return render(request, "guide/practice.html")


@require_safe
def learn(request: SiteRequest) -> HttpResponse:
    return show(request, _lesson(load_first_steps()[0].key), is_public=True)


@require_safe
def lesson(request: SiteRequest, key: str) -> HttpResponse:
    return show(request, _lesson(key))


@require_POST
@answers_refusals
def lesson_command(request: SiteRequest, key: str) -> HttpResponse:
    return answer_post(request, _lesson(key))


@require_safe
def first_deal(request: SiteRequest) -> HttpResponse:
    return redirect("deal", next_deal(request.visitor.player_id, RuleSet.STANDARD, Level.EASY))


def _lesson(key: str) -> Exercise:
    if found := lesson_exercises().get(key):
        return found
    raise Http404
