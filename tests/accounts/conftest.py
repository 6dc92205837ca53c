import pytest


@pytest.fixture
def outbox(settings, mailoutbox):
    """The site with a mail server, and what it has sent."""
    settings.MAIL_CONFIGURED = True
    return mailoutbox
