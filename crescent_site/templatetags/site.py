"""Tags for the frame that every page shares. They also work with no request, as on the 500 page."""

import re
from urllib.parse import urlencode

from django import template
from django.conf import settings
from django.template import Context
from django.templatetags.static import static
from django.utils.html import conditional_escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from accounts.preferences import Preferences, language_names
from crescent_site import languages

register = template.Library()

SUIT_NAMES = {"♠": "spades", "♥": "hearts", "♦": "diamonds", "♣": "clubs"}
CARD_NAME = re.compile(r"\b(?:10|[2-9AJQK])([♠♥♦♣])\ufe0e?")
# What a phone paints its own bars in, for each felt: dark, then light.
BAR_COLOURS = {
    "teal": ("#16454F", "#A9DCD0"),
    "green": ("#14502C", "#B2DCA8"),
    "blue": ("#173A68", "#B0D2F2"),
    "wine": ("#561A29", "#F0C4C2"),
}
BOARD_ROUTES = ("home", "deal", "position", "game")
SECTIONS = {
    "daily": ("/daily/",),
    "practice": ("/practice/", "/puzzles/", "/learn/"),
    "games": ("/games/",),
    "stats": ("/stats/",),
    "guide": ("/rules/", "/strategy/", "/odds/", "/about/", "/faq/"),
    "preferences": ("/preferences/",),
    "account": ("/accounts/", "/data/"),
}


@register.simple_tag
def icon(name: str) -> SafeString:
    sprite = static("site/icons.svg")
    # Firefox applies the page's styles inside a symbol, so its id must be unlike any in the page.
    return format_html('<svg class="icon" aria-hidden="true"><use href="{}#icon-{}"/></svg>', sprite, name)


@register.simple_tag
def script_messages() -> str:
    return languages.script_messages(get_language())


@register.inclusion_tag("site/language_chooser.html", takes_context=True)
def language_chooser(context: Context) -> dict[str, object]:
    """A guide's address may name a language, and would overrule the choice, so the way back drops it."""
    request, names = context.get("request"), language_names()
    way_back = request.get_full_path() if request and request.method == "GET" else "/"
    return {
        "names": names,
        "current": get_language().partition("-")[0],
        "next": re.sub(f"^/({'|'.join(names)})/", "/", way_back),
        "csrf_token": context.get("csrf_token"),
    }


@register.filter
def suits(text: str) -> SafeString:
    """Escape a text, and draw each card that it names, such as 10♥, as a small card."""
    return mark_safe(
        CARD_NAME.sub(
            lambda card: f'<span class="card-name {SUIT_NAMES[card[1]]}" translate="no">{card[0]}</span>',
            conditional_escape(str(text)),
        )
    )


@register.simple_tag(takes_context=True)
def site_section(context: Context) -> str:
    """The destination of the navigation that the page belongs to, if any."""
    match = getattr(context.get("request"), "resolver_match", None)
    if match is None:
        return ""
    if match.url_name in BOARD_ROUTES:
        return "daily" if getattr(context.get("game"), "daily_date", None) else "play"
    path = re.sub(f"^/({'|'.join(language_names())})/", "/", context["request"].path)
    return next((name for name, starts in SECTIONS.items() if path.startswith(starts)), "")


@register.simple_tag(takes_context=True)
def theme_colour(context: Context) -> str:
    preferences = getattr(context.get("visitor"), "preferences", Preferences())
    if preferences.theme == "contrast":
        return "#000000"
    dark, light = BAR_COLOURS.get(preferences.felt, BAR_COLOURS["teal"])
    return light if preferences.theme == "light" else dark


@register.simple_tag(takes_context=True)
def absolute(context: Context, path: str) -> str:
    request = context.get("request")
    site_url = settings.SITE_URL
    return site_url + path if site_url or not request else request.build_absolute_uri(path)


@register.simple_tag(takes_context=True)
def canonical(context: Context, *kept_parameters: str) -> SafeString:
    """The one address of a public page, with only those query parameters that change what it shows."""
    request = context["request"]
    query = urlencode({name: request.GET[name] for name in kept_parameters if request.GET.get(name)})
    address = absolute(context, request.path + (f"?{query}" if query else ""))
    return format_html('<link rel="canonical" href="{0}">\n<meta property="og:url" content="{0}">', address)


@register.simple_block_tag
def page_title(content: SafeString) -> SafeString:
    return format_html('<title>{0}</title>\n<meta property="og:title" content="{0}">', _one_line(content))


@register.simple_block_tag
def page_description(content: SafeString) -> SafeString:
    return format_html(
        '<meta name="description" content="{0}">\n<meta property="og:description" content="{0}">',
        _one_line(content),
    )


def _one_line(rendered: SafeString) -> SafeString:
    """A block's variables are escaped already; its own quotation marks are not."""
    return mark_safe(" ".join(rendered.split()).replace('"', "&quot;"))
