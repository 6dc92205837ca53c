"""The ways to a board. None of the pages here stores anything."""

from dataclasses import replace
from uuid import UUID

from django import forms
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.preferences import Preferences
from accounts.visitors import SiteRequest
from games.models import Game, Status
from games.models.game import RULE_SETS
from games.play.access import give_up_as_seen, posted_game
from games.play.batches import read_batch
from games.play.commands import submit
from games.play.dealing import LEVEL_CHOICES, next_deal
from games.play.game_state import blank_game
from games.play.receiving import RefusedError
from games.play.rendering import render_board
from games.play.tickets import redeem_ticket
from games.rules import NotationError, RuleSet, check_deal, parse_position, parse_rule_set
from games.ui import wording
from games.ui.forms import NotationField, parse_written_deal
from games.ui.refusals import answers_refusals, refuse


class NewGameForm(forms.Form):
    """Every field may be left out: the player's preferences fill in."""

    rules = forms.ChoiceField(choices=RULE_SETS, required=False)
    level = forms.ChoiceField(choices=LEVEL_CHOICES, required=False)
    deal = NotationField(
        parse_written_deal, required=False, help_text="A deal number, in place of one drawn from the level."
    )
    current = forms.IntegerField(required=False, help_text="The deal on the table, not to be drawn again.")
    give_up = forms.UUIDField(required=False, help_text="The game that the player agreed to end.")
    time = forms.IntegerField(required=False, help_text="That game's play time in ms, on the page's clock.")

    def applied_to(self, preferences: Preferences) -> Preferences:
        chosen = self.cleaned_data
        return replace(
            preferences,
            rules=chosen["rules"] or preferences.rules,
            level=chosen["level"] or preferences.level,
        )


@require_safe
def home(request: SiteRequest) -> HttpResponse:
    player_id, preferences = request.visitor.player_id, request.visitor.preferences
    game = Game.objects.owned_by(player_id).filter(status=Status.PLAYING).order_by("-last_played_at").first()
    if game is None:
        rules = RuleSet(preferences.rules)
        game = blank_game(player_id, rules, next_deal(player_id, rules, preferences.level), timezone.now())
    return render_board(request, game)


@require_safe
def deal(request: SiteRequest, number: int) -> HttpResponse:
    try:
        check_deal(number)
    except NotationError as error:
        return refuse(request, wording.error_message(error), 404)
    try:
        rules = parse_rule_set(request.GET.get("rules") or RuleSet.STANDARD)
    except NotationError as error:
        return refuse(request, wording.error_message(error), 400)
    return render_board(request, blank_game(request.visitor.player_id, rules, number, timezone.now()))


@require_safe
def position(request: SiteRequest) -> HttpResponse:
    try:
        start = parse_position(request.GET.get("start", ""))
    except NotationError as error:
        return refuse(request, wording.error_message(error), 400)
    if start.is_won:
        return refuse(request, _("That position is already won."), 400)
    game = blank_game(request.visitor.player_id, start.rules, None, timezone.now(), start=start)
    return render_board(request, game)


@require_safe
def game(request: SiteRequest, game_id: UUID) -> HttpResponse:
    """With `?ticket=`, a game whose first command has not arrived yet survives a reload too."""
    player_id = request.visitor.player_id
    stored = Game.objects.owned_by(player_id).filter(pk=game_id).first()
    try:
        return render_board(
            request, stored or redeem_ticket(request.GET.get("ticket", ""), game_id, player_id)
        )
    except Game.DoesNotExist:
        raise Http404 from None


@require_POST
def new_game(request: SiteRequest) -> HttpResponse:
    visitor = request.visitor
    form = NewGameForm(request.POST)
    if not form.is_valid():
        return refuse(
            request, " ".join(str(error) for errors in form.errors.values() for error in errors), 400
        )
    chosen = form.cleaned_data
    preferences = form.applied_to(visitor.preferences)
    visitor.save_preferences(preferences)
    if chosen["give_up"] and (moved_on := give_up_as_seen(request, chosen["give_up"], chosen["time"] or 0)):
        return moved_on
    rules = RuleSet(preferences.rules)
    number = chosen["deal"] or next_deal(visitor.player_id, rules, preferences.level, skip=chosen["current"])
    query = None if rules is RuleSet.STANDARD else {"rules": rules}
    return redirect(reverse("deal", args=[number], query=query))


@require_POST
@answers_refusals
def command(request: SiteRequest, game_id: UUID) -> HttpResponse:
    try:
        batch = read_batch(request.POST)
    except NotationError as error:
        return refuse(request, wording.error_message(error), 400)
    try:
        game = submit(posted_game(request, game_id), batch)
    except RefusedError as error:
        return render_board(request, error.game, notice=str(error), status=error.status)
    return render_board(request, game) if request.htmx else redirect(game)
