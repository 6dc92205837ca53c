"""Where visitors reach the site."""

from dataclasses import dataclass
from urllib.parse import urlsplit

from django.http.request import split_domain_port

from crescent_site.environment import variables

LOOPBACK = ["localhost", ".localhost", "127.0.0.1", "[::1]"]
YEAR_SECONDS = 365 * 24 * 3600


@dataclass(frozen=True, slots=True)
class Address:
    url: str
    """Scheme and host with no closing slash, or empty when the site has no public address."""
    hosts: list[str]

    @property
    def is_https(self) -> bool:
        return self.url.startswith("https:")


def address() -> Address:
    hosts = [*LOOPBACK, *variables.words("CRESCENT_ALLOWED_HOSTS")]
    if not (url := variables.text("CRESCENT_SITE_URL").lower().removesuffix("/")):
        return Address("", hosts)
    scheme, _, authority = url.partition("://")
    host, _ = split_domain_port(authority)
    if scheme not in ("http", "https") or not host or not _has_good_port(url):
        raise variables.refusal("CRESCENT_SITE_URL", "an address with no path, like https://cards.example")
    return Address(url, [host, *hosts])


def hsts() -> tuple[int, bool]:
    """How long browsers insist on HTTPS, and whether their makers may build that in."""
    seconds = variables.number("CRESCENT_HSTS_SECONDS", YEAR_SECONDS, least=0, most=10**9)
    preload = variables.flag("CRESCENT_HSTS_PRELOAD")
    if preload and seconds < YEAR_SECONDS:
        raise variables.refusal("CRESCENT_HSTS_SECONDS", f"at least {YEAR_SECONDS} for preloading")
    return seconds, preload


def _has_good_port(url: str) -> bool:
    try:
        return urlsplit(url).port != 0
    except ValueError:
        return False
