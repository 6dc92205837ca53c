import json
from functools import wraps
from uuid import UUID

from django import forms
from django.conf import settings
from django.http import HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from accounts import limits
from accounts.visitors import SiteRequest
from accounts.work import charge
from games.offline.manifest import gone_players, manifest_for
from games.offline.other_line import practise_other_line
from games.play.access import owned_game
from games.play.batches import parse_seq
from games.play.receiving import RefusedError
from games.rules import IllegalMoveError, NotationError, parse_command
from games.ui.forms import named_errors
from games.ui.refusals import View, answers_refusals, refuse
from games.ui.wording import error_message


class DeviceForm(forms.Form):
    """What the device has already."""

    version = forms.CharField(required=False)
    deals = forms.IntegerField(required=False, min_value=0)


def _unless_overtaken(view: View) -> View:
    """A login may overtake a device's question. Told of a new guest, the device would disown its moves."""

    @wraps(view)
    def guarded(request: SiteRequest) -> HttpResponse:
        return HttpResponse(status=409) if request.visitor.is_retired_guest else view(request)

    return guarded


@require_safe
def service_worker(request: SiteRequest) -> HttpResponse:
    """The script's address carries its hash, so a browser finds a new worker here when there is one."""
    site = json.dumps({"static": settings.STATIC_URL, "fallback": reverse("offline")})
    script = json.dumps(static("games/offline/worker.js"))
    return HttpResponse(f"self.SITE = {site};\nimportScripts({script});\n", content_type="text/javascript")


@require_safe
def offline_page(request: SiteRequest) -> HttpResponse:
    return render(request, "offline/page.html")


@require_safe
@_unless_overtaken
def manifest(request: SiteRequest) -> HttpResponse:
    form = DeviceForm(request.GET)
    if not form.is_valid():
        return refuse(request, " ".join(named_errors(form)), 400)
    held = form.cleaned_data
    listed = manifest_for(request.visitor, held["version"], held["deals"] or 0)
    return JsonResponse(listed | {"gone": gone_players(request.GET.getlist("players"))})


@require_safe
@_unless_overtaken
def player(request: SiteRequest) -> HttpResponse:
    """What a page with no board needs to send waiting moves."""
    visitor = request.visitor
    return JsonResponse(
        {"player": visitor.player_id.hex, "is_member": visitor.user is not None, "token": get_token(request)}
    )


@require_POST
@answers_refusals
def other_line(request: SiteRequest, game_id: UUID) -> HttpResponse:
    game = owned_game(request, game_id)
    limits.spend("records", request.visitor.address)
    charge(request, game.seq)
    try:
        seq = parse_seq(request.POST.get("seq", ""))
        commands = map(parse_command, request.POST.get("commands", "").replace(",", " ").split())
        practice = practise_other_line(game, seq, list(commands), request.visitor.address)
    except NotationError as error:
        return refuse(request, error_message(error), 400)
    except IllegalMoveError as error:
        return refuse(request, error_message(error), 422)
    except RefusedError as error:
        return refuse(request, str(error), 422)
    return HttpResponseClientRedirect(practice.get_absolute_url()) if request.htmx else redirect(practice)
