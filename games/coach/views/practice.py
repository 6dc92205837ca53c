"""Starting a practice game from any position of a record."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts import limits
from accounts.visitors import SiteRequest
from games.coach.analysis.lines import positions_of
from games.coach.analysis.traps import find_trap
from games.coach.knowledge import look_up
from games.coach.messages.mistakes import reason
from games.play.practice import start_practice
from games.play.seen import cost_of_looking
from games.replay.forms import PracticeForm
from games.rules import IllegalMoveError, Record, format_moves
from games.solver import Verdict
from games.ui.forms import named_errors
from games.ui.refusals import answers_refusals, refuse
from games.ui.wording import error_message


@require_POST
@answers_refusals
def practice(request: SiteRequest) -> HttpResponse:
    limits.spend("records", request.visitor.address)  # Before the moves, which may be many, are played.
    form = PracticeForm(request.POST)
    if not form.is_valid():
        return refuse(request, " ".join(named_errors(form)), 400)
    try:
        form.record.final_position()  # Names an illegal move by its number.
        if "anyway" not in request.POST and (warning := _warn_if_lost(request, form.record)):
            return warning
        game = start_practice(request.visitor.player_id, form.record, request.visitor.address)
    except IllegalMoveError as error:
        return refuse(request, error_message(error), 422)
    return redirect(game)


def _warn_if_lost(request: SiteRequest, record: Record) -> HttpResponse | None:
    """A practice game's given moves cannot be undone, so one that starts lost stays lost."""
    cost = cost_of_looking(request.visitor.player_id, record)
    if cost and cost.unfinished:
        # The warning would be a hint for that game, and an uncounted one.
        return None
    played = positions_of(record)
    bounds = look_up(played, record.deal)
    if bounds.verdict is not Verdict.LOST:
        return None
    trap = find_trap(played.positions[-1])
    context = {
        "record": record,
        "moves": format_moves(record.moves),
        "lost": played.positions[-1],
        "reason": reason(trap),
        "marks": trap.marks if trap else None,
        "can_be_won": bounds.last_winnable is not None,
        "winnable_moves": format_moves(record.moves[: bounds.last_winnable]),
    }
    return render(request, "coach/already_lost.html", context)
