"""The manual's mail recipe, against a real mail server that demands a password, over STARTTLS or SMTPS."""

import re
import ssl
from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from drivers.remote import Browser
from drivers.servers import Site, free_ports
from drivers.table import PASSWORD, post
from drivers.waiting import wait_for
from tests.running.manual import follow, recipe

pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data is deprecated")


class Mailbox:
    def __init__(self):
        self.messages, (self.port,) = [], free_ports(1)
        self.account = f"cards:p%40ss@localhost:{self.port}"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.messages.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    def authenticate(self, server, session, envelope, mechanism, login):
        return AuthResult(success=tuple(login) == (b"cards", b"p@ss"), handled=False)


@pytest.fixture
def mailbox(certificate, monkeypatch, request):
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate / "fullchain.pem"))
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(certificate / "fullchain.pem", certificate / "privkey.pem")
    box = Mailbox()
    demands = {
        "smtp+starttls": {"tls_context": tls, "require_starttls": True},
        # aiosmtpd counts only STARTTLS as TLS.
        "smtps": {"ssl_context": tls, "auth_require_tls": False},
    }[getattr(request, "param", "smtp+starttls")]
    server = Controller(
        box,
        "127.0.0.1",
        box.port,
        ready_timeout=60,
        authenticator=box.authenticate,
        auth_required=True,
        **demands,
    )
    server.start()
    yield box
    server.stop()


def test_the_test_mail_arrives(mailbox, tmp_path):
    follow(recipe("Mail", {"cards:PASSWORD@mail.example:587": mailbox.account}), Site(tmp_path), tmp_path)
    (message,) = mailbox.messages
    assert (message["From"], message["To"]) == (
        "Crescent Solitaire <cards@cards.example>",
        "you@cards.example",
    )


@pytest.mark.parametrize("mailbox", ["smtps"], indirect=True)
@pytest.mark.filterwarnings("ignore:Requiring AUTH while not requiring TLS")
def test_mail_arrives_over_smtps(mailbox, tmp_path):
    site = Site(tmp_path, env={"CRESCENT_MAIL_URL": f"smtps://{mailbox.account}"})
    site.run("sendtestemail", "you@cards.example")
    assert [message["To"] for message in mailbox.messages] == ["you@cards.example"]


def test_a_wrong_mail_password_gives_one_line(mailbox, tmp_path):
    site = Site(tmp_path, env={"CRESCENT_MAIL_URL": f"smtp+starttls://cards:wrong@localhost:{mailbox.port}"})
    done = site.run("sendtestemail", "you@cards.example", check=False)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "SMTPAuthenticationError" in done.stderr


def test_a_reset_link_arrives_by_mail_and_stays_out_of_the_log(mailbox, new_site):
    with new_site(
        env={"CRESCENT_MAIL_URL": f"smtp+starttls://{mailbox.account}", "CRESCENT_ACCESS_LOG": "1"}
    ) as site:
        email = {"email": "player@cards.example"}
        account = {"username": "player", "password1": PASSWORD, "password2": PASSWORD}
        post(Browser(site.url), "/accounts/signup/", account | email)
        browser = Browser(site.url)
        post(browser, re.search(r"/accounts/confirm-email/\S+/", mailbox.messages[-1].get_content())[0])
        post(browser, "/accounts/password/reset/", email)
        path, key = re.search(
            r"(/accounts/password/reset/key/(\S+)/)", mailbox.messages[-1].get_content()
        ).groups()
        assert 'name="password1"' in browser.get(path, follow=True).text
        wait_for(lambda: "/reset/key/[hidden]/" in site.log, "the access log")
        assert key not in site.log
