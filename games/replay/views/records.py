"""Game records: downloading one, and opening one as a replay. An opened record is never stored."""

from dataclasses import replace
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone, translation
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from accounts import limits, work
from accounts.visitors import SiteRequest
from games.models import Game, Status
from games.play.access import owned_game
from games.play.seen import note_win_shown
from games.replay.forms import RecordForm
from games.replay.packing import MOST_LINKED_MOVES, pack, unpack, unpacked_size
from games.replay.page import BEST_LINE, FINAL_LINE
from games.replay.timeline import Timeline
from games.replay.views.replays import ask_before_watching, render_replay
from games.rules import ALL_CARDS, NotationError, Phrase, Record, RulesError, format_record, quoted
from games.ui.refusals import answers_refusals, refuse
from games.ui.wording import error_message


@require_safe
def record(request: SiteRequest, game_id: UUID) -> HttpResponse:
    game = owned_game(request, game_id)
    work.charge(request, game.opening + game.seq)
    return record_file(request, game)


def record_file(request: SiteRequest, game: Game) -> HttpResponse:
    """The final line, or with `?view=best` the line that got furthest."""
    view = request.GET.get("view", FINAL_LINE)
    if view not in (FINAL_LINE, BEST_LINE):
        return refuse(request, f'view: Choose "{FINAL_LINE}" or "{BEST_LINE}".', 400)
    line, cards_home, suffix = game.record, game.line.position.cards_home, ""
    if view == BEST_LINE:
        line = replace(line, moves=Timeline.of_game(game).best_moves)
        cards_home, suffix = game.cards_home, "-best"
    # A record reads the same in every language.
    with translation.override(None):
        result = str(game.get_status_display())
    if game.status != Status.WON:
        result += f", {cards_home} of {ALL_CARDS} cards home"
    day = timezone.localdate(game.started_at).isoformat()
    text = format_record(line, {"Result": result, "Date": day})
    disposition = content_disposition_header(True, f"crescent-{game.deal or 'position'}-{day}{suffix}.txt")
    headers = {"Content-Disposition": disposition, "X-Robots-Tag": "noindex"}
    return HttpResponse(text, content_type="text/plain; charset=utf-8", headers=headers)


@require_http_methods(["GET", "HEAD", "POST"])
@answers_refusals
def import_record(request: SiteRequest) -> HttpResponse:
    """A record that fits in an address is sent on to it. A longer one is shown as the answer to the post."""
    if request.method != "POST":
        return render(request, "replay/import.html", {"form": RecordForm()})
    try:
        limits.spend("records", request.visitor.address)
        _charge_for_unpacking(request, request.POST.get("packed", ""))
    except limits.RateLimitError as error:
        context = {"form": RecordForm(initial={"text": request.POST.get("text")}), "reason": str(error)}
        response = render(request, "replay/import.html", context, status=429)
        response["Retry-After"] = error.retry_after
        return response
    form = RecordForm(request.POST, request.FILES)
    if not form.is_valid():
        return render(request, "replay/import.html", {"form": form}, status=400)
    opened = form.record
    if opened.left_out:
        text = quoted(" ".join(opened.left_out), 120)
        messages.info(request, _("This text was left out: %(text)s") % {"text": text})
    if form.is_won:
        note_win_shown(request.visitor.player_id, opened)
    if len(opened.moves) <= MOST_LINKED_MOVES:
        return redirect("opened-record", pack(opened))
    return _render_opened(request, opened, is_won=form.is_won, posted=pack(opened))


@require_http_methods(["GET", "HEAD", "POST"])
@answers_refusals
def opened_record(request: SiteRequest, packed: str) -> HttpResponse:
    _charge_for_unpacking(request, packed)
    try:
        opened = unpack(packed)
        if len(opened.moves) > MOST_LINKED_MOVES:
            raise NotationError(
                Phrase("A link holds at most %(most)s moves. Open the record itself.", most=MOST_LINKED_MOVES)
            )
        is_won = opened.final_position().is_won
    except RulesError as error:
        return refuse(request, error_message(error), 400)
    if is_won and (question := ask_before_watching(request, opened)):
        return question
    return _render_opened(request, opened, is_won=is_won)


def _charge_for_unpacking(request: SiteRequest, packed: str) -> None:
    """A post is charged for its size, but a few hundred packed bytes can hold the longest record."""
    work.charge(request, unpacked_size(packed) // work.BYTES_PER_MOVE)


def _render_opened(request: SiteRequest, opened: Record, *, is_won: bool, posted: str = "") -> HttpResponse:
    context = {"is_won": is_won, "posted": posted}
    return render_replay(request, "replay/opened.html", Timeline.of_record(opened), context)
