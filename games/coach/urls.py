from django.urls import path

from games.coach.views import explore, hints, practice, rescue, reviews, wins
from games.models import Help

urlpatterns = [
    path("games/<uuid:game_id>/hint/", hints.hint, {"kind": Help.HINT}, name="hint"),
    path("games/<uuid:game_id>/light/", hints.hint, {"kind": Help.LIGHT}, name="light"),
    path("games/<uuid:game_id>/rescue/", rescue.rescue, name="rescue"),
    path("games/<uuid:game_id>/warning/", rescue.warning, name="warning"),
    path("games/<uuid:game_id>/review/", reviews.review, name="review"),
    path("games/<uuid:game_id>/review/again/", reviews.try_again, name="try-again"),
    path("games/<uuid:game_id>/review/line/", reviews.winning_line, name="review-line"),
    path("games/<uuid:game_id>/win/", wins.show_win, name="show-win"),
    path("games/practice/", practice.practice, name="practice"),
    path("explore/", explore.enter, name="enter-explore"),
    path("explore/<slug:packed>/", explore.board, name="explore"),
    path("explore/<slug:packed>/moves/", explore.moves, name="explore-moves"),
]
