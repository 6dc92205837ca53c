"""Titles, previews, the sitemap, the manifest, and links that lead somewhere."""

import re
import struct
from html import unescape
from pathlib import Path
from urllib.parse import urlsplit
from urllib.robotparser import RobotFileParser

import pytest
from django.contrib.staticfiles import finders

GUIDE = ["/rules/", "/strategy/", "/odds/", "/about/", "/faq/"]


def meta(page, name):
    return unescape(re.search(rf'<meta (?:name|property)="{name}" content="([^"]*)"', page)[1])


def static_file(address):
    return Path(finders.find(urlsplit(address).path.removeprefix("/static/"))).read_bytes()


def png_size(address):
    return "{}x{}".format(*struct.unpack(">II", static_file(address)[16:24]))


def sitemap(client):
    return re.findall("<loc>(.*?)</loc>", client.get("/sitemap.xml").text)


def test_the_sitemap_lists_indexable_pages_each_with_its_own_title(guest):
    addresses = sitemap(guest)
    assert [urlsplit(address).path for address in addresses] == [
        "/",
        "/daily/",
        "/practice/",
        "/puzzles/",
        "/learn/",
        *GUIDE,
        *(f"/{language}{page}" for language in ("en", "de", "es", "fr", "nl", "pl") for page in GUIDE),
    ]
    pages = [guest.get(address, {"utm_source": "x"}).text for address in addresses]
    for address, page in zip(addresses, pages, strict=True):
        assert f'<link rel="canonical" href="{address}">' in page
        assert "noindex" not in page
    assert len({meta(page, "og:title") for page in pages[:9]}) == 9


def test_each_guide_page_has_a_description_that_fits_a_search_result(guest):
    descriptions = {meta(guest.get(page).text, "description") for page in GUIDE}
    assert len(descriptions) == len(GUIDE)
    assert all(70 <= len(description) <= 160 for description in descriptions), descriptions


@pytest.mark.parametrize("page", ["/games/", "/stats/", "/preferences/", "/accounts/", "/data/"])
def test_private_pages_are_not_indexed(member, page):
    assert meta(member.get(page).text, "robots") == "noindex"


def test_outside_addresses_use_the_sites_own(guest, settings):
    settings.SITE_URL = "https://cards.example"
    page = guest.get("/rules/").text
    assert meta(page, "og:url") == "https://cards.example/rules/"
    assert meta(page, "og:image").startswith("https://cards.example/static/")
    assert sitemap(guest)[0] == "https://cards.example/"
    assert "Sitemap: https://cards.example/sitemap.xml" in guest.get("/robots.txt").text


def test_the_link_preview_has_a_picture(guest):
    assert static_file(meta(guest.get("/").text, "og:image")).startswith(b"\xff\xd8")


def test_robots_may_fetch_what_is_listed_or_shared_but_not_the_admin(guest):
    robots = RobotFileParser()
    robots.parse(guest.get("/robots.txt").text.splitlines())
    assert all(robots.can_fetch("*", address) for address in [*sitemap(guest), "/shared/abc/"])
    assert not robots.can_fetch("*", "/admin/")


def test_every_icon_exists_at_its_stated_size(guest):
    icons = guest.get("/manifest.webmanifest").json()["icons"]
    assert {(png_size(icon["src"]), icon["sizes"], icon["purpose"]) for icon in icons} == {
        ("192x192", "192x192", "any"),
        ("512x512", "512x512", "any"),
        ("512x512", "512x512", "maskable"),
    }
    assert png_size(guest.get("/apple-touch-icon.png").url) == "180x180"
    assert static_file(guest.get("/favicon.ico").url).startswith(b"\0\0\1\0")


@pytest.mark.parametrize("page", GUIDE)
def test_every_link_leads_somewhere(guest, page):
    links = set(re.findall(r'<a [^>]*href="(/[^"]*)"', guest.get(page).text))
    assert links > set(GUIDE)
    for path, _, anchor in (link.partition("#") for link in links):
        response = guest.get(path)
        assert response.status_code == 200, path
        assert not anchor or f'id="{anchor}"' in response.text, (path, anchor)


def test_guests_alone_are_told_how_long_their_games_are_kept(guest, member, settings):
    settings.GUEST_RETENTION_DAYS = 45
    for page in ("/", "/games/", "/faq/"):
        assert "kept until 45 days after" in guest.get(page).text
        assert "kept until" not in member.get(page).text
