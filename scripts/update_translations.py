"""Bring each language's catalogues up to date with the source, and compile them. It needs GNU gettext.

uv run python -m scripts.update_translations
"""

import os
from contextlib import chdir
from pathlib import Path

import django
from django.conf import settings
from django.core.management import call_command
from django.core.management.commands import makemessages
from django.utils.translation import to_locale

ROOT = Path(__file__).resolve().parent.parent
SOURCES = ("accounts", "crescent_site", "games", "templates")
DOMAINS = ("django", "djangojs")


class MakeMessages(makemessages.Command):
    # `Phrase` marks words in code that knows no Django.
    xgettext_options = [*makemessages.Command.xgettext_options, "--keyword=Phrase"]
    msgmerge_options = [*makemessages.Command.msgmerge_options, "--no-fuzzy-matching"]


def locales() -> list[str]:
    return [to_locale(code) for code, _ in settings.LANGUAGES if code != settings.LANGUAGE_CODE]


def extract(root: Path, wanted: list[str]) -> None:
    """Write the messages of the source under `root` into its catalogues."""
    ignored = [entry.name for entry in root.iterdir() if entry.name not in SOURCES]
    with chdir(root):
        for domain in DOMAINS:
            call_command(
                MakeMessages(),
                domain=domain,
                locale=wanted,
                ignore_patterns=ignored,
                add_location="file",
                no_obsolete=True,
                no_wrap=True,
                verbosity=0,
            )


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "drivers.settings"
    django.setup()
    extract(ROOT, locales())
    with chdir(ROOT / "crescent_site"):
        call_command("compilemessages", verbosity=0)


if __name__ == "__main__":
    main()
