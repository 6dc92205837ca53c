"""Watching someone else's win makes its deal a repeat, and counts as a hint in a game of it."""

from django.http import HttpResponse
from django.shortcuts import redirect, render

from accounts.models import Player
from accounts.visitors import SiteRequest
from games.play.seen import cost_of_looking, note_win_shown
from games.rules import Record


def ask_before_watching(request: SiteRequest, win: Record) -> HttpResponse | None:
    """The answer to send in place of the replay, until the player has agreed to what watching costs."""
    if request.method == "POST":
        note_win_watched(request, win)
        return redirect(request.get_full_path())
    if _has_played(request) and (cost := cost_of_looking(request.visitor.player_id, win)):
        context = {"record": cost.deal, "unfinished": cost.unfinished}
        return render(request, "replay/ask_first.html", context)
    return None


def note_win_watched(request: SiteRequest, win: Record) -> None:
    if _has_played(request):
        note_win_shown(request.visitor.player_id, win)


def _has_played(request: SiteRequest) -> bool:
    """A mere look makes no row for a newcomer, and so costs them nothing."""
    return Player.objects.filter(pk=request.visitor.player_id).exists()
