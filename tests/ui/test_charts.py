import re

import pytest
from django.template.loader import render_to_string
from hypothesis import given
from hypothesis import strategies as st

from games.odds.shares import Share
from games.ui.charts import Chart, Datum, Kind, Scale, Series, percent_scale


def chart_of(kind, *series, scale=None, labels=None):
    labels = labels or [f"L{index}" for index in range(len(series[0]))]
    named = [Series(f"S{rank}", data) for rank, data in enumerate(series)]
    return Chart(kind, "Title", labels, named, scale or Scale("Games"))


def draw(chart):
    return render_to_string("ui/charts/chart.html", {"chart": chart})


@pytest.mark.parametrize(
    ("scale", "reach", "ticks"),
    [
        (Scale("Games"), 0, ["0", "1"]),
        (Scale("Games"), 2, ["0", "1", "2"]),
        (Scale("Games"), 4200, ["0", "1,000", "2,000", "3,000", "4,000", "5,000"]),
        (Scale("Cards", top=104), 30, ["0", "25", "50", "75", "104"]),
        (percent_scale("Rate"), 0.3, ["0%", "10%", "20%", "30%"]),
        (percent_scale("Rate"), 0.97, ["0%", "20%", "40%", "60%", "80%", "100%"]),
        (percent_scale("Rate", decimals=1), 0.004, ["0%", "0.1%", "0.2%", "0.3%", "0.4%"]),
    ],
)
def test_the_axis_runs_from_zero_in_round_steps(scale, reach, ticks):
    assert [scale.tick_text(value) for value in scale.ticks(reach)] == ticks


@pytest.mark.parametrize(
    ("value", "text"),
    [(0, "0%"), (0.004, "<1%"), (0.005, "1%"), (5 / 8, "63%"), (0.999, ">99%"), (1, "100%")],
)
def test_only_never_and_always_read_as_0_and_100_percent(value, text):
    assert percent_scale("Rate").text(value) == text


def test_a_bar_is_as_long_as_its_share_of_the_axis():
    upright = chart_of(Kind.COLUMNS, [Datum(1), Datum(4)]).slots[0].readings[0].bar
    lying = chart_of(Kind.ROWS, [Datum(1, 0, 2), Datum(4)]).slots[0].readings[0].bar
    assert (upright.middle, upright.end, upright.length) == ("25", "75", "25")
    assert (lying.length, lying.span) == ("25", ("0", "50"))


def test_a_value_is_written_at_the_end_of_its_bar_and_not_of_its_range():
    html = draw(chart_of(Kind.COLUMNS, [Datum.of_share(Share(0, 1))], scale=percent_scale("Rate", top=1)))
    assert re.findall(r'class="chart-value[^>]* y="([^"]*)"[^>]*>([^<]*)', html) == [("100%", "0%")]


def test_grouped_bars_stand_side_by_side():
    first, second = (
        reading.bar for reading in chart_of(Kind.COLUMNS, [Datum(1)], [Datum(2)]).slots[0].readings
    )
    assert float(first.start) + float(first.breadth) < float(second.start)


def test_a_band_goes_out_along_the_highs_and_back_along_the_lows():
    (curve,) = chart_of(Kind.LINE, [Datum(2, 1, 3), Datum(3, 2, 4)]).curves
    assert (curve.line, curve.band) == ("M25 50L75 25", "M25 25L75 0L75 50L25 75")


def test_an_axis_of_cards_ends_at_the_last_card():
    cards = Scale("Cards", decimals=1, most=104)
    assert (cards.ticks(101.5), cards.ticks(18)[-1]) == ([0, 25, 50, 75, 104], 20)


def test_every_level_is_named():
    labels = ["Easy", "Medium", "Hard", "Ungraded"]
    assert [tick.text for tick in chart_of(Kind.COLUMNS, [Datum(1)] * 4, labels=labels).label_ticks] == labels


def test_labels_are_thinned_to_fit_a_phone():
    labels = [f"{day} December" for day in range(1, 25)]
    assert 2 <= len(chart_of(Kind.LINE, [Datum(1)] * 24, labels=labels).label_ticks) <= 3


@pytest.mark.parametrize("kind", Kind)
def test_the_table_holds_every_value_and_labels_stay_text(kind):
    data = [Datum.of_share(Share(1, 4)), None]
    html = draw(chart_of(kind, data, scale=percent_scale("Rate"), labels=["<i>a", "b"]))
    assert re.findall(r"<td>(.*?)</td>", html) == ["25% (1 of 4, likely 5% to 70%)", "no data"]
    assert "<i>a" not in html
    assert "style=" not in html


@given(st.sampled_from(Kind), st.lists(st.none() | st.integers(0, 10**7), min_size=1, max_size=30))
def test_every_mark_lies_inside_the_plot(kind, values):
    html = draw(chart_of(kind, [None if value is None else Datum(value) for value in values]))
    assert all(0 <= float(number) <= 100 for number in re.findall(r'="([^"]*)%"', html))


@pytest.mark.parametrize(("value", "is_written"), [(999, True), (10_000, False)])
def test_values_are_written_over_columns_only_where_they_fit(value, is_written):
    series = [Series(name, [Datum(value)] * 4) for name in ("Won", "Given up")]
    chart = Chart(Kind.COLUMNS, "Games", list("0123"), series, Scale("Games"))
    assert render_to_string("ui/charts/chart.html", {"chart": chart}).count('"chart-value"') == 8 * is_written
