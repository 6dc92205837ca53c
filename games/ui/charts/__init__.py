"""Charts drawn on the server. Build a `Chart` and include `ui/charts/chart.html`."""

from games.ui.charts.chart import Chart, Kind
from games.ui.charts.data import Datum, Scale, Series, percent_scale

__all__ = ["Chart", "Datum", "Kind", "Scale", "Series", "percent_scale"]
