"""Static files: hashed and compressed once collected, and straight from their sources until then.

So `runserver` and the tests need no `collectstatic`, and a stale collection is never served.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.files.base import ContentFile, File
from django.utils.functional import cached_property
from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, Text, is_token_subtype
from whitenoise.storage import CompressedManifestStaticFilesStorage

FINGERPRINT_FILE = "sources.sha256"

_OWN_FOLDERS = ("games/", "site/")


def is_collected(root: Path) -> bool:
    """Whether `root` holds what `collectstatic` would put there now."""
    try:
        return (root / FINGERPRINT_FILE).read_text() == _fingerprint()
    except OSError:
        return False


def _fingerprint() -> str:
    digest = sha256(" ".join(map(version, ("django", "django-allauth", "django-htmx"))).encode())
    project = Path(__file__).resolve().parent.parent
    for package in ("accounts", "crescent_site", "games"):
        for path in sorted((project / package / "static").rglob("*")):
            if path.is_file():
                digest.update(path.relative_to(project).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()


# Django saves a file again in each pass over the imports, mostly unchanged.
@lru_cache(maxsize=512)
def without_comments(source: str, language: str) -> str:
    """A script or stylesheet without its comments, indentation and blank lines.

    The pure-Python minifiers break nested template literals and nested CSS, so a lexer finds the comments.
    """
    parts, gap = [], ""
    for kind, text in get_lexer_by_name(language).get_tokens(source):
        if kind in (Comment, Comment.Single, Comment.Multiline) or (
            is_token_subtype(kind, Text) and text.isspace()
        ):
            gap += text
        else:
            parts += ["\n" if "\n" in gap else " " if gap else "", text]
            gap = ""
    return "".join(parts).lstrip()


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    # Django's own patterns for modules also match JSDoc's `import("./x.js").Type`, which may form cycles.
    patterns = (
        *CompressedManifestStaticFilesStorage.patterns,
        (
            "*.js",
            (
                (
                    r"""(?m)^(?P<matched>(?P<head>import\s*|(?:import|export)\s[^;"'()=]*?\bfrom\s*)"""
                    r"""["'](?P<url>\.\.?/[^"']+)["'])""",
                    '%(head)s"%(url)s"',
                ),
                (
                    r"""(?m)^(?P<matched>(?P<head>[^*/\n]*\bimport\()["'](?P<url>\.\.?/[^"']+)["'])""",
                    '%(head)s"%(url)s"',
                ),
            ),
        ),
    )
    # A changed hash climbs one import with each pass.
    max_post_process_passes = 20

    def url(self, name: str, force: bool = False) -> str:
        if not settings.STATIC_IS_COLLECTED:
            return str(self.base_url + name)
        # The board names a hundred files, and working out their addresses took a fifth of its time.
        if name not in self._urls:
            self._urls[name] = super().url(name, force)
        return self._urls[name]

    @cached_property
    def _urls(self) -> dict[str, str]:
        return {}

    def post_process(self, *args: Any, **kwargs: Any) -> Iterator[Any]:
        fingerprint = _fingerprint()
        yield from super().post_process(*args, **kwargs)
        if not kwargs.get("dry_run"):
            self.delete(FINGERPRINT_FILE)
            self.save(FINGERPRINT_FILE, ContentFile(fingerprint.encode()))

    def _save(self, name: str, content: "File[bytes]") -> str:
        """Comments and types would be a tenth of the board's first load."""
        if name.startswith(_OWN_FOLDERS) and name.endswith((".js", ".css")):
            content.seek(0)
            content = ContentFile(without_comments(content.read().decode(), Path(name).suffix[1:]).encode())
        return str(super()._save(name, content))

    def compress_files(self, paths: Iterable[str]) -> Any:
        """Brotli is slow, so it is spent only on the files that players fetch."""
        hashed = set(self.hashed_files.values())
        return super().compress_files(
            path for path in paths if path in hashed and not path.startswith("admin/")
        )
