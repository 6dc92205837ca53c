"""The site's address, its mail server, and the rate limits that `CRESCENT_LIMIT_<NAME>` replaces."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.parse import unquote, urlsplit

from django.core.exceptions import ImproperlyConfigured
from django.http.request import split_domain_port

from crescent_site.environment import variables

LOOPBACK = ["localhost", ".localhost", "127.0.0.1", "[::1]"]
YEAR_SECONDS = 365 * 24 * 3600
MAIL_PORTS = {"smtp": 25, "smtp+starttls": 587, "smtps": 465}
_BUCKET = re.compile(r"([1-9]\d{0,6}) *, *(\d{1,6}(?:\.\d{1,3})?)", re.ASCII)
_ALLAUTH_RATE = r"[1-9]\d{0,6}/(?:[1-9]\d{0,4})?[smhd]/(?:{per})"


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


@dataclass(frozen=True, slots=True)
class MailServer:
    scheme: str = "smtp"
    host: str = ""
    port: int = 25
    user: str = ""
    password: str = field(default="", repr=False)


def mail_server() -> MailServer:
    if not (url := variables.text("CRESCENT_MAIL_URL")):
        return MailServer()
    try:
        parts = urlsplit(url)
        usual_port = MAIL_PORTS[parts.scheme]
        if parts.hostname:
            user, password = unquote(parts.username or ""), unquote(parts.password or "")
            return MailServer(parts.scheme, parts.hostname, parts.port or usual_port, user, password)
    except (KeyError, ValueError):
        pass
    raise ImproperlyConfigured(
        "CRESCENT_MAIL_URL must look like smtp+starttls://USER:PASSWORD@HOST:PORT (or smtps://, or smtp://)."
    )


def bucket_limits(defaults: Mapping[str, tuple[int, float]]) -> dict[str, tuple[int, float]]:
    limits = dict(defaults)
    for name in defaults:
        if value := variables.text(variable := variable_for(name)):
            match = _BUCKET.fullmatch(value)
            if not match or not float(match[2]):
                raise variables.refusal(variable, "a burst and a rate per second, like 1500,30")
            limits[name] = int(match[1]), float(match[2])
    return limits


def account_limits(defaults: Mapping[str, str]) -> dict[str, str]:
    """In allauth's notation. Only what the default counts by (ip, user or key) is known to that view."""
    limits = dict(defaults)
    for name, default in defaults.items():
        if value := variables.text(variable := variable_for(name)):
            rate = _ALLAUTH_RATE.replace("{per}", "|".join(re.findall("ip|user|key", default)))
            if not re.fullmatch(f"{rate}(?:,{rate})*", value, re.ASCII):
                raise variables.refusal(variable, f"a rate like {default}")
            limits[name] = value
    return limits


def variable_for(name: str) -> str:
    return "CRESCENT_LIMIT_" + name.upper().replace(" ", "_")
