"""Answering with a board: the whole page, or the partial that htmx swaps in."""

from collections.abc import Mapping
from pathlib import Path

from django.http import HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from accounts.visitors import SiteRequest
from games.models import Game
from games.play.board import Board
from games.play.dealing import LEVEL_CHOICES
from games.play.tickets import issue_ticket
from games.rules import parse_move

PUBLIC_ROUTES = ("home", "deal", "daily")
# Named in the page's head, so that the browser need not discover them one import after another.
_STATIC = Path(__file__).parents[1] / "static"
MODULES = sorted(
    path.relative_to(_STATIC).as_posix()
    for folder in ("games/play", "games/ui", "games/ui/table")
    for path in (_STATIC / folder).glob("*.js")
)


def render_board(
    request: SiteRequest,
    game: Game,
    *,
    notice: str = "",
    status: int = 200,
    extra: Mapping[str, object] | None = None,
    trap: Mapping[str, str] | None = None,
) -> HttpResponse:
    """`extra` joins the context; its `marked_move`, in notation, is marked on the board, as is `trap`."""
    extra = extra or {}
    marked = extra.get("marked_move")
    board = Board(
        game,
        picked=request.GET.get("pick", ""),
        marked=parse_move(str(marked)) if marked else None,
        trap=trap,
    )
    context = {**extra, "game": game, "board": board, "notice": notice}
    if not request.htmx:
        return render(request, "play/board.html", context | _page_context(request, game), status=status)
    # Only the panel that ends a game needs the request, so a move skips the context processors.
    html = render_to_string("play/partial.html", context, request if game.is_over else None)
    return HttpResponse(html, status=status)


def _page_context(request: SiteRequest, game: Game) -> dict[str, object]:
    route = request.resolver_match.url_name if request.resolver_match else None
    return {
        "ticket": issue_ticket(game),
        "levels": LEVEL_CHOICES,
        "modules": MODULES,
        "is_public": route in PUBLIC_ROUTES,
    }
