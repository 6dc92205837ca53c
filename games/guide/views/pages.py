"""The guide: public pages that are the same for everyone."""

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.preferences import language_names
from accounts.visitors import SiteRequest
from games.guide import figures, pictures
from games.guide.lessons import load_lessons
from games.odds import load_odds


@require_safe
def rules(request: SiteRequest) -> HttpResponse:
    context = {
        "deal": pictures.PICTURED_DEAL,
        "turnings": pictures.reshuffle_steps(),
        "one_pile": pictures.one_pile_through_every_reshuffle(),
    }
    return render(request, "guide/rules.html", context)


@require_safe
def strategy(request: SiteRequest) -> HttpResponse:
    measured = load_odds().standard
    context = {
        "lessons": [(lesson, figures.comparisons(measured, lesson.styles)) for lesson in load_lessons()],
        "reference": measured.style(figures.REFERENCE_STYLE),
    }
    return render(request, "guide/strategy.html", context)


@require_safe
def odds(request: SiteRequest) -> HttpResponse:
    measured = load_odds()
    context = {
        "odds": measured,
        "casual": measured.standard.style("casual"),
        "reference": measured.standard.style(figures.REFERENCE_STYLE),
        "reshuffles_chart": figures.reshuffles_chart(measured),
        "style_charts": [figures.styles_chart(under) for under in measured.rule_sets],
    }
    return render(request, "guide/odds.html", context)


@require_safe
def about(request: SiteRequest) -> HttpResponse:
    return render(request, "guide/about.html")


@require_safe
def faq(request: SiteRequest) -> HttpResponse:
    return render(request, "guide/faq.html", {"solved": load_odds().standard.solved})


PAGES = {"rules": rules, "strategy": strategy, "odds": odds, "about": about, "faq": faq}


def in_language(request: SiteRequest, language: str, page: str) -> HttpResponse:
    """The middleware has already taken the language from the address."""
    if language not in language_names():
        raise Http404
    return PAGES[page](request)
