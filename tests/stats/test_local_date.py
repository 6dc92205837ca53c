"""The database dates a moment as Python does, also within a second of midnight or of a change of clocks."""

from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.db.models import F

from accounts.models import Player
from games.stats.days import LocalDate

TINY = timedelta(microseconds=1)


@pytest.mark.django_db
@pytest.mark.parametrize("name", ["Europe/London", "America/Santiago", "Australia/Lord_Howe", "Asia/Beirut"])
def test_every_midnight_of_a_year(name):
    zone = ZoneInfo(name)
    days = [date(2025, 1, 1) + timedelta(days=count) for count in range(365)]
    midnights = [datetime.combine(day, time(), zone).astimezone(UTC) for day in days]
    moments = [midnight + offset for midnight in midnights for offset in (-TINY, timedelta())]
    Player.objects.bulk_create(Player(retired_at=moment) for moment in moments)

    dated = Player.objects.values_list(
        "retired_at", LocalDate(F("retired_at"), zone, moments[0], moments[-1])
    )

    assert dict(dated) == {moment: moment.astimezone(zone).date() for moment in moments}
