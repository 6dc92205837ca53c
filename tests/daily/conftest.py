from datetime import UTC, datetime

import pytest

from tests.support.histories import set_clock


@pytest.fixture
def now(monkeypatch):
    """Monday 15 June in London and westwards, and already the 16th in New Zealand."""
    moment = datetime(2026, 6, 15, 14, tzinfo=UTC)
    set_clock(monkeypatch, moment)
    return moment
