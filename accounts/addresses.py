"""The addresses that a request gives: where it comes from, for rate limits, and where to go next."""

from functools import lru_cache
from ipaddress import IPv6Address, IPv6Network, ip_address

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.http import url_has_allowed_host_and_scheme

LONGEST_PATH = 2000
UNKNOWN = "unknown"


def client_address(request: HttpRequest) -> str:
    """The address that the outermost trusted proxy saw. allauth's fails if a proxy was skipped."""
    forwarded = request.headers.get("X-Forwarded-For", "")
    hops = [*(forwarded.split(",") if forwarded else []), request.META.get("REMOTE_ADDR", "")]
    return _counted_as(hops[-settings.TRUSTED_PROXIES - 1 :][0].strip()[:100])


@lru_cache(maxsize=4096)
def _counted_as(hop: str) -> str:
    host, port = split_domain_port(hop)
    try:
        address = ip_address((host if port else hop).strip("[]"))
    except ValueError:
        return UNKNOWN
    if isinstance(address, IPv6Address):
        # One household has a whole /64 to choose from.
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False).network_address)
    return str(address)


def is_local_path(address: str) -> bool:
    """Whether a `next` parameter may be followed: only to a path on this site."""
    return (
        address.startswith("/")
        and len(address) <= LONGEST_PATH
        and address.isprintable()
        and url_has_allowed_host_and_scheme(address, allowed_hosts=None)
    )
