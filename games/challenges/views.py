"""The sender sees each friend's result. A friend sees only the sender's, in full once they have finished."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from accounts import work
from accounts.visitors import SiteRequest
from games.challenges import entries
from games.challenges.comparison import Comparison
from games.challenges.forms import NameForm
from games.challenges.matches import Match
from games.models import Challenge, ChallengeEntry, Game
from games.play.access import owned_game
from games.play.seen import is_repeat
from games.play.tickets import board_url
from games.ui.refusals import answers_refusals, refuse


@require_http_methods(["GET", "HEAD", "POST"])
@answers_refusals
def send(request: SiteRequest, game_id: UUID) -> HttpResponse:
    game = owned_game(request, game_id)
    if not entries.can_challenge(game):
        return refuse(request, _("A challenge needs a finished game that was played from the deal."), 422)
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
        messages.success(request, _("The link no longer works."))
    else:
        messages.info(request, _("That link had already been revoked."))
    return redirect("send-challenge", game_id)


@require_http_methods(["GET", "HEAD", "POST"])
@answers_refusals
def invitation(request: SiteRequest, token: str) -> HttpResponse:
    try:
        return _invite(request, Challenge.objects.select_related("game").get(token=token))
    except Challenge.DoesNotExist:
        return _withdrawn(request)
    except entries.ChallengeFullError:
        return refuse(request, _("This challenge is full. Ask your friend for a new one."), 409)


@require_POST
def rematch(request: SiteRequest, token: str) -> HttpResponse:
    """The sender names the friend by `with`. Whoever has no finished match here is shown the challenge."""
    try:
        challenge = Challenge.objects.select_related("game").get(token=token)
        is_sender = challenge.game.player_id == request.visitor.player_id
        for entry, game in _played(challenge):
            is_ours = str(entry.pk) == request.POST.get("with") if is_sender else _is_own(request, entry)
            if is_ours and game.is_over:
                return redirect(board_url(Match(entry, is_sender).start_rematch()))
    except (Challenge.DoesNotExist, ChallengeEntry.DoesNotExist):
        return _withdrawn(request)
    return redirect(challenge)


def _is_own(request: SiteRequest, entry: ChallengeEntry) -> bool:
    return entry.player_id == request.visitor.player_id


def _withdrawn(request: SiteRequest) -> HttpResponse:
    return refuse(request, _("This challenge was withdrawn, or its link is cut short."), 404)


def _invite(request: SiteRequest, challenge: Challenge) -> HttpResponse:
    visitor, sent = request.visitor, challenge.game
    if sent.player_id == visitor.player_id:
        return redirect("send-challenge", sent.id)
    entry = challenge.entries.filter(player_id=visitor.player_id).first()
    form = _name_form(request, entry)
    if form.is_valid():
        game = entries.take_up(challenge, visitor.player_id, _name(form, entry), visitor.address)
        return redirect(request.path if game.is_over else board_url(game))
    game = entries.answering_game(challenge, visitor.player_id, entry)
    context = {"challenge": challenge, "form": form, "game": game}
    if entry and entry.game_id == game.id and game.is_over:
        context |= _show_match(request, Match(entry, is_sender=False), game, sent)
    else:
        context["is_repeat"] = not game.is_stored and is_repeat(game)
    return render(request, "challenges/invitation.html", context, status=400 if form.errors else 200)


def _played(challenge: Challenge) -> list[tuple[ChallengeEntry, Game]]:
    """Latest first."""
    by_game = {entry.game_id: entry for entry in challenge.entries.filter(entries.IS_PLAYED)}
    games = Game.objects.filter(pk__in=by_game).defer("steps", "joins").order_by("-last_played_at")
    return [(by_game[game.id], game) for game in games]


def _results(request: SiteRequest, challenge: Challenge, own: Game) -> dict[str, object]:
    """Everyone who has finished, and one of them in full."""
    played = _played(challenge)
    finished = [(entry, game) for entry, game in played if game.is_over]
    results: dict[str, object] = {"finished": finished, "playing": len(played) - len(finished)}
    if finished:
        asked = (pair for pair in finished if str(pair[0].pk) == request.GET.get("with"))
        entry, game = next(asked, finished[0])
        results |= _show_match(request, Match(entry, is_sender=True), own, game)
        # The list shows every result, but a rematch only beside its own comparison.
        if listed := [each.pk for each, _game in finished if each.sender_has_news]:
            challenge.entries.filter(pk__in=listed, friends_rematch=None).update(sender_has_news=False)
    return results


def _show_match(request: SiteRequest, match: Match, own: Game, other: Game) -> dict[str, object]:
    work.charge(request, own.seq + other.seq)
    match.mark_read()
    return {"match": match, "comparison": Comparison(own, other, match.other_name or _("Your friend"))}


def _name(form: NameForm, named: Challenge | ChallengeEntry | None) -> str:
    """A stale tab that never showed the name must not erase it."""
    typed: str = form.cleaned_data["name"]
    return named.name if named and not typed and "unnamed" in form.data else typed


def _name_form(request: SiteRequest, named: Challenge | ChallengeEntry | None) -> NameForm:
    if request.method == "POST":
        return NameForm(request.POST)
    return NameForm(initial={"name": named.name if named else ""})
