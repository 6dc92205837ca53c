"""Watching someone else's win makes its deal a repeat, and counts as a hint in a game of it."""

from django.http import HttpResponse
from django.shortcuts import redirect, render

from accounts.models import Player
from accounts.visitors import SiteRequest
from games.models import Game, SeenWin, Status
from games.play.practice import note_win_shown
from games.rules import Record


def ask_before_watching(request: SiteRequest, win: Record) -> HttpResponse | None:
    """The answer to send in place of the replay, until the player has agreed to what watching costs."""
    if request.method == "POST":
        note_win_watched(request, win)
        return redirect(request.get_full_path())
    if not _is_news(request, win):
        return None
    games = Game.objects.owned_by(request.visitor.player_id).filter(rules=win.rules, deal=win.deal)
    unfinished = games.counted().filter(status=Status.PLAYING).order_by("last_played_at").last()
    if unfinished is None and games.tried().exists():
        return None
    return render(request, "replay/ask_first.html", {"record": win, "unfinished": unfinished})


def note_win_watched(request: SiteRequest, win: Record) -> None:
    if _is_news(request, win):
        note_win_shown(request.visitor.player_id, win.rules, win.deal)


def _is_news(request: SiteRequest, win: Record) -> bool:
    """A mere look makes no row for a newcomer, and so costs them nothing."""
    if win.deal is None:
        return False
    player_id = request.visitor.player_id
    seen = SeenWin.objects.filter(player_id=player_id, rules=win.rules, deal=win.deal)
    return Player.objects.filter(pk=player_id).exists() and not seen.exists()
