"""What search engines and browsers ask for by themselves."""

from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.sitemaps import Sitemap
from django.contrib.sitemaps import views as sitemaps
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language, gettext, gettext_lazy
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from accounts.preferences import language_names
from games.guide.views.pages import PAGES

PUBLIC_PAGES = ("home", "daily", "practice-home", "puzzles", "learn", *PAGES)
ICONS = (("icon-192.png", 192, "any"), ("icon-512.png", 512, "any"), ("icon-maskable.png", 512, "maskable"))
SHORTCUTS = ((gettext_lazy("Daily deal"), "daily"), (gettext_lazy("Statistics"), "stats"))

same_for_everyone = cache_control(public=True, max_age=3600)


class PublicPages(Sitemap[str]):
    """At the site's own address if it has one, else at the one that the request came to."""

    def items(self) -> list[str]:
        translated = (
            reverse("guide-in-language", args=[code, page]) for code in language_names() for page in PAGES
        )
        return [*map(reverse, PUBLIC_PAGES), *translated]

    def location(self, item: str) -> str:
        return item

    def get_protocol(self, protocol: str | None = None) -> str:
        return urlsplit(settings.SITE_URL).scheme or super().get_protocol(protocol)

    def get_domain(self, site: object = None) -> str:
        return urlsplit(settings.SITE_URL).netloc or str(site)


@require_safe
@same_for_everyone
def sitemap(request: HttpRequest) -> HttpResponse:
    return sitemaps.sitemap(request, {"pages": PublicPages})


@require_safe
@same_for_everyone
def robots(request: HttpRequest) -> HttpResponse:
    return render(request, "site/robots.txt", content_type="text/plain; charset=utf-8")


@require_safe
@same_for_everyone
def image(request: HttpRequest, name: str) -> HttpResponse:
    """For clients that look for an icon at the root, whatever the page says."""
    return redirect(_image_url(name))


@require_safe
@same_for_everyone
def manifest(request: HttpRequest) -> HttpResponse:
    """A view, not a static file, because the icons' addresses carry their hashes."""
    home = reverse("home")
    document = {
        "id": home,
        "name": "Crescent Solitaire",
        "short_name": "Crescent",
        "description": gettext("The two-deck patience where every card is face up."),
        "lang": get_language(),
        "categories": ["games"],
        "start_url": home,
        "scope": home,
        "display": "standalone",
        "theme_color": "#16454F",
        "background_color": "#0B2430",
        "icons": [
            {"src": _image_url(name), "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
            for name, size, purpose in ICONS
        ],
        "shortcuts": [{"name": name, "url": reverse(route)} for name, route in SHORTCUTS],
    }
    return JsonResponse(document, content_type="application/manifest+json")


def _image_url(name: str) -> str:
    return static(f"site/images/{name}")
