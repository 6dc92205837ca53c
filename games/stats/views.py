"""The player's statistics, as a page and as JSON."""

from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.visitors import SiteRequest
from games.puzzles.progress import puzzle_progress
from games.stats.document import document
from games.stats.figures import gather_figures
from games.stats.forms import SelectionForm
from games.stats.page.sections import StatsPage


@require_safe
def page(request: SiteRequest) -> HttpResponse:
    form = SelectionForm(request.GET)
    figures = gather_figures(form.selection(request.visitor))
    context = {"form": form, "figures": figures, "page": StatsPage(figures)}
    return render(request, "stats/stats.html", context, status=400 if form.errors else 200)


@require_safe
def as_json(request: SiteRequest) -> JsonResponse:
    form = SelectionForm(request.GET)
    if not form.is_valid():
        return JsonResponse({"errors": form.complaints}, status=400)
    figures = gather_figures(form.selection(request.visitor))
    return JsonResponse(document(figures) | puzzle_progress(request.visitor.player_id).document)
