"""The player's statistics, as a page and as JSON."""

from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.visitors import SiteRequest
from games.coach.reviews import recheck
from games.puzzles.progress import puzzle_progress
from games.stats.document import document
from games.stats.figures import Figures
from games.stats.forms import PageForm, SelectionForm
from games.stats.page.parts import Summary, contents, parts_to_offer
from games.stats.page.terms import Term


@require_safe
def page(request: SiteRequest) -> HttpResponse:
    form = PageForm(request.GET)
    figures = Figures(form.selection(request.visitor))
    offered = parts_to_offer(figures)
    context = {"form": form, "figures": figures, "terms": dict(Term.__members__)}
    if form.cleaned_data.get("part"):
        context["opened"] = {part: contents(part, figures) for part in form.opened(offered)}
    else:
        recheck(figures.latest)
        context["summary"] = Summary(figures, offered, request.visitor.preferences)
    return render(request, "stats/stats.html", context, status=400 if form.errors else 200)


@require_safe
def as_json(request: SiteRequest) -> JsonResponse:
    form = SelectionForm(request.GET)
    if not form.is_valid():
        return JsonResponse({"errors": form.complaints}, status=400)
    figures = Figures(form.selection(request.visitor))
    recheck(figures.latest)
    return JsonResponse(document(figures) | puzzle_progress(request.visitor.player_id).document)
