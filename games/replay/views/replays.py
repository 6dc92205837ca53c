"""The replay page, for a player's own game and for any record, and what watching another's win costs."""

from collections.abc import Mapping
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from accounts import work
from accounts.models import Player
from accounts.visitors import SiteRequest
from games.models import ShareLink
from games.play.access import owned_game
from games.play.seen import cost_of_looking, note_win_shown
from games.replay.forms import ReplayForm
from games.replay.page import Replay
from games.replay.timeline import Timeline
from games.rules import Record
from games.ui.forms import named_errors


@require_safe
def replay(request: SiteRequest, game_id: UUID) -> HttpResponse:
    game = owned_game(request, game_id)
    work.charge(request, game.opening + game.seq)
    link = ShareLink.objects.filter(game=game).first()
    context = {"game": game, "link": link, "is_sharing": request.GET.get("menu") == "share"}
    return render_replay(request, "replay/own.html", Timeline.of_game(game), context)


def render_record(
    request: SiteRequest, record: Record, *, title: str, note: str = "", back: tuple[str, str] | None = None
) -> HttpResponse:
    """The replay of a record whose moves are legal. `back` is a link: its address and its text."""
    context = {"title": title, "note": note, "back": back}
    return render_replay(request, "replay/titled.html", Timeline.of_record(record), context)


def render_replay(
    request: SiteRequest, template: str, timeline: Timeline, context: Mapping[str, object]
) -> HttpResponse:
    """A bad parameter is named, above the replay that the other parameters choose."""
    form = ReplayForm(request.GET.dict() | request.POST.dict())
    shown = {"replay": Replay(timeline, form.choice), "problems": named_errors(form)}
    return render(request, template, {**shown, **context}, status=400 if form.errors else 200)


def ask_before_watching(request: SiteRequest, win: Record) -> HttpResponse | None:
    """The page to send in place of the replay, until the player agrees to the cost.

    Watching someone else's win makes its deal a repeat, and counts as a hint in a game of it.
    """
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
