"""Which language a player gets, and that nothing of it reaches anyone else."""

import re
from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest
from allauth.account.models import EmailAddress
from django.test import Client
from django.utils import translation

from accounts.models import User
from drivers.table import Table, log_in, post, sign_up
from drivers.vectors import winning_moves
from games.ui.wording import full_day, number, percent_of
from tests.support.languages import TRANSLATED


def language_of(response):
    return re.search(r'<html\s+lang="([^"]+)"', response.text)[1]


def speaking(language):
    return Client(enforce_csrf_checks=True, headers={"Accept-Language": language})


@pytest.mark.parametrize(
    ("asked", "given"),
    [("de-AT,de;q=0.9", "de"), ("ja,pl;q=0.5", "pl"), ("en-US,fr;q=0.5", "en-gb"), ("ja", "en-gb")],
)
def test_the_language_follows_the_browser(db, asked, given):
    response = speaking(asked).get("/")
    assert (language_of(response), response["Content-Language"]) == (given, given)
    assert "Accept-Language" in response["Vary"]


def test_a_choice_outranks_the_browser_and_follows_a_guest_into_an_account(db):
    browser, other_device = speaking("de"), speaking("es")
    chosen = post(browser, "/preferences/", {"language": "pl", "next": "/stats/"}, follow=True)
    assert (language_of(chosen), chosen.redirect_chain[-1][0]) == ("pl", "/stats/")
    sign_up(browser)
    log_in(other_device)
    assert language_of(other_device.get("/")) == "pl"
    assert language_of(post(other_device, "/preferences/", {"language": ""}, follow=True)) == "es"
    assert post(browser, "/preferences/", {"language": "xx"}).status_code == 400


def test_the_guide_has_an_address_for_each_language(db):
    browser = speaking("es")
    post(browser, "/preferences/", {"language": "nl"})
    page = browser.get("/fr/odds/")
    assert language_of(page) == "fr"
    assert dict(re.findall(r'hreflang="([^"]+)" href="http://testserver([^"]+)"', page.text)) == {
        "x-default": "/odds/",
        **{code: f"/{code}/odds/" for code in ("en", *TRANSLATED)},
    }
    assert 'href="/fr/faq/"' in page.text
    assert browser.get("/pt/odds/").status_code == 404
    assert 'name="next" value="/odds/"' in page.text
    assert [language_of(browser.get(path)) for path in ("/en/odds/", "/odds/")] == ["en-gb", "nl"]


def test_mail_is_in_its_readers_language_whoever_asks(user, mailoutbox, settings):
    settings.MAIL_CONFIGURED = True
    User.objects.update(preferences={"language": "pl"})
    EmailAddress.objects.create(user=user, email="luna@example.org", verified=True)
    post(speaking("de"), "/accounts/password/reset/", {"email": "luna@example.org"})
    with translation.override("pl"):
        assert mailoutbox[0].subject.endswith(translation.gettext("Reset your password"))
    assert "Reset" not in mailoutbox[0].subject


def test_a_page_holds_only_its_own_languages_words_for_scripts(db):
    assert "script-messages" not in speaking("en").get("/").text
    page = speaking("pl").get("/").text
    for language in TRANSLATED:
        with translation.override(language):
            assert (translation.gettext("Down foundation of %(suit)s").partition("%")[0] in page) == (
                language == "pl"
            )


def test_two_languages_in_one_process_never_mix(transactional_db):
    def labels(language):
        return re.findall(r'aria-label="([^"]+)"', speaking(language).get("/deal/1/").text)

    alone = {language: labels(language) for language in ("en", *TRANSLATED)}
    assert len({tuple(each) for each in alone.values()}) == len(alone)
    with ThreadPoolExecutor(3) as threads:
        assert list(threads.map(labels, [*alone] * 3)) == [*alone.values()] * 3
    assert translation.get_language() == "en-gb"


def test_numbers_and_dates_follow_the_language():
    with translation.override("de"):
        assert (number(12345.6, 1), percent_of(5 / 8)) == ("12.345,6", "63\xa0%")
        assert full_day(date(2026, 3, 7)).startswith("7. Mär")


def test_what_programs_read_is_the_same_in_every_language(guest):
    table = Table(guest)
    table.send_batch(" ".join(winning_moves()))
    lost = Table(guest, "/deal/1234567/").play("r resign").game
    paths = ["/stats.json", "/data/games.csv", f"/games/{lost.id}/record.txt"]

    def read(language):
        headers = {"Accept-Language": language}
        page = guest.get(lost.get_absolute_url(), headers=headers).text
        hooks = re.findall(r'data-(?:position|seq|status|pile|card|rank|foundation|action)="[^"]*"', page)
        return hooks, [guest.get(path, headers=headers).getvalue() for path in paths]

    assert all(read(language) == read("en") for language in TRANSLATED)
