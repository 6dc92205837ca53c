from datetime import date

from django.urls import path, register_converter

from games.daily import views


class DayConverter:
    regex = "[0-9]{4}-[0-9]{2}-[0-9]{2}"

    def to_python(self, text: str) -> date:
        return date.fromisoformat(text)

    def to_url(self, day: date | str) -> str:
        return str(day)


register_converter(DayConverter, "day")

urlpatterns = [
    path("daily/", views.board, name="daily"),
    path("daily/calendar/", views.calendar, name="daily-calendar"),
    path("daily/<day:day>/", views.board, name="daily-day"),
    path("daily/<day:day>/result/", views.result, name="daily-result"),
]
