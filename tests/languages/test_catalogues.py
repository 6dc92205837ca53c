"""Every message of the source is translated, whole, and compiled."""

import gettext
import os
import re
import shutil

import polib
import pytest
from pygments.lexers import JavascriptLexer
from pygments.token import Comment, String

from scripts.update_translations import DOMAINS, ROOT, SOURCES, extract
from tests.support.languages import CODE, LOCALE, TRANSLATED, catalogue, forms_of

UPDATE = "Run `uv run python -m scripts.update_translations`."
each_catalogue = pytest.mark.parametrize(
    ("language", "domain"), [(lang, d) for lang in TRANSLATED for d in DOMAINS]
)


def messages(entries):
    return {(entry.msgctxt, entry.msgid, entry.msgid_plural) for entry in entries}


def test_the_catalogues_hold_exactly_the_sources_messages(tmp_path, settings):
    if not shutil.which("xgettext"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("This needs GNU gettext.")
    for name in SOURCES:
        shutil.copytree(
            ROOT / name, tmp_path / name, ignore=shutil.ignore_patterns("locale", "data", "__pycache__")
        )
    settings.LOCALE_PATHS = [tmp_path / "crescent_site/locale"]
    extract(tmp_path, ["de"])
    for domain in DOMAINS:
        source = messages(polib.pofile(tmp_path / f"crescent_site/locale/de/LC_MESSAGES/{domain}.po"))
        for language in TRANSLATED:
            assert messages(catalogue(language, domain)) == source, UPDATE


@each_catalogue
def test_every_message_is_translated_and_compiled(language, domain):
    entries = catalogue(language, domain)
    assert [entry.msgid for entry in entries if not entry.translated()] == []
    compiled = gettext.translation(domain, LOCALE, [language])
    for entry in entries:
        context = f"{entry.msgctxt}\x04" if entry.msgctxt else ""
        if entry.msgid_plural:
            found = {compiled.ngettext(context + entry.msgid, "", count) for count in (1, 2, 5)}
        else:
            found = {compiled.gettext(context + entry.msgid)}
        assert found == set(forms_of(entry)), UPDATE


@each_catalogue
def test_no_translation_loses_or_gains_a_placeholder_or_markup(language, domain):
    """A template does not escape its own words, so a new quotation mark could end an attribute."""

    def parts(text):
        return set(CODE.findall(text)) | (set(CODE.sub("", text)) & set('"<>&%'))

    for entry in catalogue(language, domain):
        allowed = [parts(text) for text in (entry.msgid, entry.msgid_plural) if text]
        # A language may use its own quotation marks.
        allowed += [each - {'"'} for each in allowed]
        assert all(parts(form) in allowed for form in forms_of(entry)), entry.msgid


def test_no_script_holds_a_sentence_that_is_not_in_the_catalogue():
    known = {text for entry in catalogue("de", "djangojs") for text in (entry.msgid, entry.msgid_plural)}
    sentences = set()
    for script in (path for source in SOURCES for path in (ROOT / source).rglob("*.js")):
        # An error's message is for the developer.
        code = re.sub(r"new \w*Error\(.*", "", script.read_text())
        for kind, text in JavascriptLexer().get_tokens(code):
            if kind in String and kind not in Comment and re.match(r"""["' ]*[A-Z][a-z]+,? [a-z]""", text):
                sentences.add(text[1:-1] if kind in (String.Double, String.Single) else text)
    assert len(sentences) > 20
    assert sentences - known == set()
