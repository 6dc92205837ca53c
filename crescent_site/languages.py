"""Which language a request is answered in, and the scripts' words in it."""

import gettext
from collections.abc import Callable
from functools import cache

from django.conf import settings
from django.http import HttpResponse
from django.utils import translation
from django.utils.cache import patch_vary_headers
from django.utils.html import json_script
from django.views.i18n import JavaScriptCatalog

from accounts.visitors import SiteRequest
from crescent_site import database, views

View = Callable[[SiteRequest], HttpResponse]


def choose_language(get_response: View) -> View:
    """The address decides, then the player's preference, then the browser.

    Django's `LocaleMiddleware` knows no preferences, and leaves its language on the thread afterwards.
    """

    def middleware(request: SiteRequest) -> HttpResponse:
        if request.path in views.HEALTH_CHECKS:
            return get_response(request)
        with translation.override(translation.get_language_from_request(request)):
            try:
                chosen = (
                    translation.get_language_from_path(request.path) or request.visitor.preferences.language
                )
            except database.FAULTS:
                return views.unavailable(request)
            if chosen:
                translation.activate(translation.get_supported_language_variant(chosen))
            response = get_response(request)
            response.headers.setdefault("Content-Language", translation.get_language())
        patch_vary_headers(response, ["Accept-Language"])
        return response

    return middleware


@cache
def script_messages(language: str) -> str:
    """The element that games/ui/i18n.js reads. A catalogue fetched by address would fail offline."""
    if language == settings.LANGUAGE_CODE:
        return ""
    # Not Django's loader, which would add the admin's scripts' words to every page.
    own = gettext.translation("djangojs", settings.LOCALE_PATHS[0], [translation.to_locale(language)])
    return json_script(JavaScriptCatalog(translation=own).get_catalog(), "script-messages")
