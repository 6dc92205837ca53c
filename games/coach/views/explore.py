"""Explore's pages. Looking and trying moves only read; a post agrees to the cost, or asks for the job."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRedirect, replace_url

from accounts import limits, work
from accounts.visitors import SiteRequest
from games.coach.explore.lines import Exploration, ExploreForm
from games.coach.explore.moves import BYTES_PER_POSITION, MovesPanel, ask_to_evaluate
from games.coach.jobs import CannotSearchError, Obstacle, Wait
from games.coach.messages.hints import delay_text
from games.play.plain_buttons import spot_buttons
from games.play.seen import cost_of_looking, note_win_shown
from games.replay.forms import PracticeForm
from games.replay.packing import MOST_LINKED_MOVES, unpack, unpacked_size
from games.rules import IllegalMoveError, NotationError, RulesError
from games.ui.forms import named_errors
from games.ui.refusals import answers_refusals, refuse
from games.ui.table import table_html
from games.ui.wording import error_message, number


@require_POST
@answers_refusals
def enter(request: SiteRequest) -> HttpResponse:
    """From a replay's form to the address of its position."""
    limits.spend("records", request.visitor.address)
    line, form = PracticeForm(request.POST), ExploreForm(request.POST)
    if errors := named_errors(line) + named_errors(form):
        return refuse(request, " ".join(errors), 400)
    exploration = Exploration(line.record, back=form.cleaned_data["back"])
    if len(line.record.moves) > MOST_LINKED_MOVES:
        context = {"exploration": exploration, "most": MOST_LINKED_MOVES}
        return render(request, "coach/explore/too_long.html", context)
    return redirect(exploration.url)


@require_http_methods(["GET", "HEAD", "POST"])
@answers_refusals
def board(request: SiteRequest, packed: str) -> HttpResponse:
    form = ExploreForm(request.GET)
    try:
        exploration = _read(request, packed, form)
    except RulesError as error:
        return refuse(request, error_message(error), 400)
    if cost := cost_of_looking(request.visitor.player_id, exploration.record):
        if request.method == "POST":
            if request.POST.get("price") == cost.key:
                # A visitor with no cookie becomes a new player here, so the address pays as for a new game.
                limits.spend("new games per address", request.visitor.address)
                limits.spend_storage(request.visitor.address, BYTES_PER_POSITION)
                note_win_shown(request.visitor.player_id, exploration.record)
        elif request.htmx:
            return HttpResponseClientRedirect(exploration.url)
        else:
            return render(request, "coach/explore/ask_first.html", {"exploration": exploration, "cost": cost})
    if request.method == "POST":
        return redirect(exploration.url)
    refused = ""
    if move := form.cleaned_data["move"]:
        try:
            exploration = exploration.after(move)
        except IllegalMoveError as error:
            refused = error_message(error)
    return _render_board(request, exploration, form.cleaned_data["pick"], refused)


@require_http_methods(["GET", "HEAD", "POST"])
@answers_refusals
def moves(request: SiteRequest, packed: str) -> HttpResponse:
    """A post asks for the moves to be evaluated, and the page then looks here until they are."""
    try:
        exploration = _read(request, packed, ExploreForm(request.GET))
    except RulesError as error:
        return refuse(request, error_message(error), 400)
    if cost_of_looking(request.visitor.player_id, exploration.record):
        return HttpResponseClientRedirect(exploration.url) if request.htmx else redirect(exploration.url)
    panel = MovesPanel(exploration)
    if request.method == "POST" and not panel.is_complete:
        try:
            ask_to_evaluate(exploration.position, request.visitor.player_id, request.visitor.address)
            panel.state = panel.state or Wait.SEARCHING
        except CannotSearchError as error:
            if not request.htmx and not panel.state:
                messages.warning(request, delay_text(error.obstacle))
            panel.state = error.obstacle
    if not request.htmx:
        return redirect(exploration.url)
    if panel.is_waiting and request.GET.get("shown") == panel.state:
        # Swapping the list for nothing new could take away a tap.
        return HttpResponse(status=204)
    panel.state = panel.state or Obstacle.FAILED
    return render(request, "coach/explore/moves.html", {"exploration": exploration, "panel": panel})


def _read(request: SiteRequest, packed: str, form: ExploreForm) -> Exploration:
    """Raises `RulesError` unless every move is legal."""
    work.charge(request, unpacked_size(packed) // work.BYTES_PER_MOVE)
    if not form.is_valid():
        raise NotationError(" ".join(named_errors(form)))
    exploration = Exploration(unpack(packed), form.cleaned_data["tried"], form.cleaned_data["back"])
    if len(exploration.record.moves) > MOST_LINKED_MOVES:
        raise NotationError(_("A link holds at most %(count)s moves.") % {"count": number(MOST_LINKED_MOVES)})
    exploration.whole.final_position()
    return exploration


def _render_board(request: SiteRequest, exploration: Exploration, picked: str, refused: str) -> HttpResponse:
    panel = MovesPanel(exploration)
    # With an id, a spot keeps the focus through a swap. HTMX sends its value only if it has a type.
    buttons = {
        spot: f'id="spot-{spot}" type="submit" {attributes}'
        for spot, attributes in spot_buttons(exploration.position, picked).items()
    }
    table = table_html(exploration.position, buttons=buttons, trap=panel.trap.marks if panel.trap else None)
    context = {"exploration": exploration, "panel": panel, "table": table, "refused": refused}
    template = "coach/explore/board.html" if request.htmx else "coach/explore/page.html"
    return replace_url(render(request, template, context, status=422 if refused else 200), exploration.url)
