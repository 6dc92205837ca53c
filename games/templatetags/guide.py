from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from accounts.preferences import language_names
from games.guide import figures
from games.guide.lessons import load_lessons

register = template.Library()
register.filter(figures.percent)
register.filter(figures.frequency)
register.filter(figures.under_rules)


@register.simple_tag(takes_context=True)
def guide_url(context: template.Context, page: str) -> str:
    """A reader who came by an address in one language stays in it."""
    language = context["request"].resolver_match.kwargs.get("language")
    return reverse("guide-in-language", args=[language, page]) if language else reverse(page)


@register.inclusion_tag("guide/parts/alternates.html", takes_context=True)
def alternates(context: template.Context) -> dict[str, object]:
    """The page's address in each language. The one without a language follows the reader."""
    request = context["request"]
    page = request.resolver_match.kwargs.get("page") or request.resolver_match.url_name
    paths = {code: reverse("guide-in-language", args=[code, page]) for code in language_names()}
    return {"request": request, "paths": paths | {"x-default": reverse(page)}}


@register.simple_block_tag
def question(content: SafeString, asked: str) -> SafeString:
    return format_html('<details class="fold"><summary>{}</summary><p>{}</p></details>', asked, content)


@register.filter
def lesson_title(key: str) -> str:
    return next(str(lesson.title) for lesson in load_lessons() if lesson.key == key)
