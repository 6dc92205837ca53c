"""Giving a game up by a form, which may have been open while another tab played on."""

from contextlib import suppress
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from accounts.visitors import SiteRequest
from games.play.batches import parse_seq
from games.play.commands import give_up
from games.rules import NotationError


def give_up_as_seen(request: SiteRequest, game_id: UUID, time_ms: int = 0) -> HttpResponse | None:
    """The answer to send instead, if the game has moved on. With no `seq`, nothing is checked."""
    with suppress(NotationError):
        seq = parse_seq(text) if (text := request.POST.get("seq")) else None
        if give_up(request.visitor.player_id, game_id, time_ms, seq=seq):
            return None
    messages.warning(request, "This game has moved on elsewhere, so it was not given up. Here it is now.")
    return redirect("game", game_id)
