"""The sender sees each friend's result. A friend sees only the sender's, and only once they have finished."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from accounts import work
from accounts.visitors import SiteRequest
from games.challenges import entries
from games.challenges.comparison import Comparison
from games.challenges.forms import NameForm
from games.models import Challenge, ChallengeEntry, Game
from games.play.access import owned_game
from games.play.game_state import blank_game
from games.play.seen import is_repeat
from games.rules import RuleSet
from games.ui.refusals import answers_refusals, refuse

UNNAMED = "Your friend"


@require_http_methods(["GET", "HEAD", "POST"])
@answers_refusals
def send(request: SiteRequest, game_id: UUID) -> HttpResponse:
    game = owned_game(request, game_id)
    if not entries.can_challenge(game):
        return refuse(request, "A challenge needs a finished game that was played from the deal.", 422)
    challenge = Challenge.objects.filter(game=game).first()
    form = _name_form(request, challenge)
    if form.is_valid():
        entries.send_challenge(game, _name(form, challenge))
        return redirect(request.path)
    context = {"game": game, "challenge": challenge, "form": form}
    results = _results(request, challenge, game) if challenge else {}
    return render(request, "challenges/send.html", context | results, status=400 if form.errors else 200)


@require_POST
def revoke(request: SiteRequest, game_id: UUID) -> HttpResponse:
    """The form names its link, so that a stale page cannot revoke a newer one."""
    challenge = Challenge.objects.filter(game=owned_game(request, game_id)).first()
    if challenge and challenge.token == request.POST.get("token"):
        challenge.delete()
        messages.success(request, "The link no longer works.")
    else:
        messages.info(request, "That link had already been revoked.")
    return redirect("send-challenge", game_id)


@require_http_methods(["GET", "HEAD", "POST"])
@answers_refusals
def invitation(request: SiteRequest, token: str) -> HttpResponse:
    try:
        return _invite(request, Challenge.objects.select_related("game").get(token=token))
    except Challenge.DoesNotExist:
        return refuse(request, "This challenge was withdrawn, or its link is cut short.", 404)
    except entries.ChallengeFullError as error:
        return refuse(request, str(error), 409)


def _invite(request: SiteRequest, challenge: Challenge) -> HttpResponse:
    visitor, sent = request.visitor, challenge.game
    if sent.player_id == visitor.player_id:
        return redirect("send-challenge", sent.id)
    entry = challenge.entries.filter(player_id=visitor.player_id).first()
    game = entries.game_of(entry) if entry else None
    is_finished = game is not None and game.is_over
    form = _name_form(request, entry)
    if form.is_valid():
        entry = entries.take_up(challenge, visitor.player_id, _name(form, entry), visitor.address)
        return redirect(request.path if is_finished else entries.board_url(entry))
    context = {"challenge": challenge, "form": form, "game": game}
    if game and is_finished:
        context["comparison"] = _compare(request, game, sent, challenge.name)
    elif game is None:
        context["is_repeat"] = is_repeat(
            blank_game(visitor.player_id, RuleSet(sent.rules), sent.deal, sent.started_at)
        )
    return render(request, "challenges/invitation.html", context, status=400 if form.errors else 200)


def _results(request: SiteRequest, challenge: Challenge, own: Game) -> dict[str, object]:
    """Everyone who has finished, latest first, and one of them in full."""
    by_game = {entry.game_id: entry for entry in challenge.entries.all()}
    games = Game.objects.filter(pk__in=by_game).defer("steps", "joins").order_by("-last_played_at")
    finished = [(by_game[game.id], game) for game in games if game.is_over]
    results: dict[str, object] = {"finished": finished, "playing": len(games) - len(finished)}
    if finished:
        asked = (pair for pair in finished if str(pair[0].pk) == request.GET.get("with"))
        entry, game = next(asked, finished[0])
        results |= {"shown": entry, "comparison": _compare(request, own, game, entry.name)}
    return results


def _compare(request: SiteRequest, own: Game, other: Game, name: str) -> Comparison:
    work.charge(request, own.seq + other.seq)
    return Comparison(own, other, name or UNNAMED)


def _name(form: NameForm, named: Challenge | ChallengeEntry | None) -> str:
    """A stale tab that never showed the name must not erase it."""
    typed: str = form.cleaned_data["name"]
    return named.name if named and not typed and "unnamed" in form.data else typed


def _name_form(request: SiteRequest, named: Challenge | ChallengeEntry | None) -> NameForm:
    if request.method == "POST":
        return NameForm(request.POST)
    return NameForm(initial={"name": named.name if named else ""})
