"""The catalogues, and a pseudo-language in which whatever was not translated stands out."""

import re
from functools import cache
from html.parser import HTMLParser
from pathlib import Path
from string import ascii_letters

import polib
import pytest
from django.conf import settings
from django.utils import dates, translation

from scripts.update_translations import DOMAINS, locales

LOCALE = Path(settings.LOCALE_PATHS[0])
TRANSLATED = locales()
PSEUDO = "qps"
CODE = re.compile(r"(%\(\w+\)[sd]|%[sd%]|<[^>]*>)")
"""What a translation must keep as it is."""

_CYRILLIC = str.maketrans(ascii_letters, "абцдефгхийклмнопщрстувшжызАБЦДЕФГХИЙКЛМНОПЩРСТУВШЖЫЗ")
_SPOKEN = ("aria-label", "aria-description", "aria-valuetext", "title", "alt", "placeholder", "label")
_DESCRIPTIONS = ("description", "og:description", "og:title", "og:image:alt")
# The only groups of options are time zones, which go by their IANA names.
_NOT_WORDS = ("script", "style", "code", "kbd", "pre", "textarea", "bdi", "optgroup")
_VOID = ("input", "img", "meta", "link", "br", "hr")
_ADDRESS = re.compile(r"https?://\S+|\S+@\S+")


@cache
def catalogue(language, domain):
    return polib.pofile(LOCALE / language / "LC_MESSAGES" / f"{domain}.po")


def forms_of(entry):
    return list(entry.msgstr_plural.values()) or [entry.msgstr]


def _disguised(text):
    return "".join(part if CODE.fullmatch(part) else part.translate(_CYRILLIC) for part in CODE.split(text))


@pytest.fixture(scope="session")
def pseudo_locale(tmp_path_factory):
    """Made from a real catalogue, so a message that never reached the translators stands out too."""
    folder = tmp_path_factory.mktemp("locale") / PSEUDO / "LC_MESSAGES"
    folder.mkdir(parents=True)
    for domain in DOMAINS:
        pseudo = polib.POFile()
        pseudo.metadata = catalogue("de", domain).metadata
        for entry in catalogue("de", domain):
            one, many = _disguised(entry.msgid), _disguised(entry.msgid_plural)
            words = {"msgstr_plural": {0: one, 1: many}} if many else {"msgstr": one}
            source = {"msgctxt": entry.msgctxt, "msgid": entry.msgid, "msgid_plural": entry.msgid_plural}
            pseudo.append(polib.POEntry(**source, **words))
        pseudo.save_as_mofile(folder / f"{domain}.mo")
    return folder.parent.parent


@pytest.fixture
def pseudo_language(pseudo_locale, settings):
    """The site speaks only the pseudo-language, to a browser that asks for it."""
    settings.LOCALE_PATHS = [pseudo_locale]
    settings.LANGUAGES = [*settings.LANGUAGES, (PSEUDO, "Псеудо")]
    return PSEUDO


class _Words(HTMLParser):
    """All that a page shows or says, but for code, players' own text and what is marked `translate="no"`."""

    def __init__(self, html):
        super().__init__()
        self.texts, self._skipped = [], []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        self.texts += [attrs[name] for name in _SPOKEN if attrs.get(name)]
        if tag == "meta" and (attrs.get("name") or attrs.get("property")) in _DESCRIPTIONS:
            self.texts.append(attrs["content"])
        if tag not in _VOID and (self._skipped or tag in _NOT_WORDS or attrs.get("translate") == "no"):
            self._skipped.append(tag)

    def handle_endtag(self, tag):
        if self._skipped and self._skipped[-1] == tag:
            self._skipped.pop()

    def handle_data(self, data):
        if not self._skipped:
            self.texts.append(data)


@cache
def _same_in_every_language():
    """Names, and the words for dates that Django translates itself."""
    with translation.override(None):
        calendar = (dates.WEEKDAYS, dates.WEEKDAYS_ABBR, dates.MONTHS, dates.MONTHS_3, dates.MONTHS_AP)
        words = {str(name).strip(".").title() for names in calendar for name in names.values()}
    return words | {
        "Crescent",
        "Solitaire",
        "UTC",
        "Deutsch",
        "English",
        "Nederlands",
        "Polski",
        "Español",
        "Français",
    }


def untranslated(html, *own_words):
    """The texts of a page in the pseudo-language that hold a word in Latin letters."""
    known = _same_in_every_language() | set(own_words)
    return {
        " ".join(text.split())
        for text in _Words(html).texts
        if set(re.findall(r"[A-Za-zÀ-ÿ][A-Za-zÀ-ÿ]+", _ADDRESS.sub("", text))) - known
    }
