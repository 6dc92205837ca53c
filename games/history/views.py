"""The list of a player's games."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from accounts.visitors import SiteRequest
from games.history.forms import HistoryForm
from games.history.game_list import GameList
from games.models import Game
from games.play.access import give_up_as_seen, owned_game
from games.ui.forms import named_errors


@require_safe
def history(request: SiteRequest) -> HttpResponse:
    form = HistoryForm(request.GET)
    if not form.is_valid():
        context = {"form": form, "problems": named_errors(form)}
        return render(request, "history/page.html", context, status=400)
    games = form.select(Game.objects.owned_by(request.visitor.player_id))
    shown = GameList(games, form.filters, form.chosen_sort, form.cleaned_data["page"] or 1)
    is_new = not (shown.games or shown.filters)
    return render(request, "history/page.html", {"form": form, "list": shown, "is_new": is_new})


@require_http_methods(["GET", "HEAD", "POST"])
def give_up(request: SiteRequest, game_id: UUID) -> HttpResponse:
    """Asks first. The query string is that of the list, and leads back to the same page of it."""
    game = owned_game(request, game_id)
    back = reverse("history", query=request.GET)
    if game.is_over:
        messages.info(request, _("That game has already ended."))
    elif request.method == "POST":
        if moved_on := give_up_as_seen(request, game.id):
            return moved_on
        messages.success(request, _("The game has ended."))
    else:
        return render(request, "history/give_up.html", {"game": game, "back": back})
    return redirect(back)
