import pytest
from django.test import Client

from accounts.addresses import client_address
from drivers.table import Table, sign_up

PEER = "10.0.0.1"


@pytest.mark.parametrize(
    ("proxies", "forwarded", "expected"),
    [
        (0, "192.0.2.1", PEER),
        (1, "", PEER),
        (1, "192.0.2.1", "192.0.2.1"),
        (1, "192.0.2.9, 192.0.2.1", "192.0.2.1"),
        (2, "192.0.2.9, 192.0.2.1, 192.0.2.2", "192.0.2.1"),
        (2, "192.0.2.1", "192.0.2.1"),
        (1, "192.0.2.1:4711", "192.0.2.1"),
        (1, "::ffff:192.0.2.1", "192.0.2.1"),
        (1, "2001:db8:0:1:2:3:4:5", "2001:db8:0:1::"),
        (1, "[2001:db8:0:1::9]:4711", "2001:db8:0:1::"),
        (1, "::1", "::"),
        (1, "nonsense", "unknown"),
    ],
)
def test_the_address_that_limits_count(rf, settings, proxies, forwarded, expected):
    settings.TRUSTED_PROXIES = proxies
    assert client_address(rf.get("/", REMOTE_ADDR=PEER, HTTP_X_FORWARDED_FOR=forwarded)) == expected


def test_a_visitor_who_came_through_fewer_proxies_can_play_and_sign_up(db, settings):
    settings.TRUSTED_PROXIES = 2
    browser = Client(enforce_csrf_checks=True, HTTP_X_FORWARDED_FOR="192.0.2.1")
    assert Table(browser).send("g+").status_code == 200
    assert sign_up(browser).status_code == 302
