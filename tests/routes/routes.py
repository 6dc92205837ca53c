"""Every route of the site: who may use it, and a request that it accepts.

A new route fails the tests in this folder until it has a row here.
"""

from dataclasses import dataclass, field
from enum import Enum, auto

from django.urls import URLResolver, get_resolver

from drivers.table import PASSWORD
from games.rules import deal


class Access(Enum):
    PUBLIC = auto()
    """Anyone, and search engines too."""
    ANYONE = auto()
    """Anyone; what it shows is the visitor's own."""
    LINK = auto()
    """Whoever holds the address."""
    MEMBER = auto()
    OWNER = auto()


@dataclass(frozen=True)
class Route:
    """`args` name values of the scene. `get` and `post` are parameters; None means the method is refused."""

    access: Access
    args: tuple[str, ...] = ()
    get: dict[str, str] | None = field(default_factory=dict)
    post: dict[str, str] | None = None

    @property
    def methods(self):
        return {name: data for name, data in (("get", self.get), ("post", self.post)) if data is not None}


PUBLIC, ANYONE, LINK, MEMBER, OWNER = Access
NEW_PASSWORD = {"password1": "waning-crescent-8", "password2": "waning-crescent-8"}
REPLAY = {"view": "all", "move": "1", "mark": "ie"}
SELECTION = {"period": "all", "rules": "standard", "level": "easy"}
SEAT = {"ticket": "", "player": "{player}", "seq": "2"}
FIRST_TRY = {"ticket": "0", "seq": "0", "move": "r"}
NEXT = {"next": "/stats/"}

ROUTES = {
    # The board
    "home": Route(PUBLIC, get={"pick": "a"}),
    "deal": Route(PUBLIC, ("deal",), get={"rules": "classic", "pick": "a"}),
    "position": Route(ANYONE, get={"start": str(deal(1)), "pick": "a"}),
    "new-game": Route(
        ANYONE,
        get=None,
        post={
            "rules": "classic",
            "level": "hard",
            "deal": "",
            "current": "1",
            "give_up": "{playing}",
            "seq": "2",
        },
    ),
    "game": Route(OWNER, ("playing",), get={"ticket": "", "pick": "a"}),
    "command": Route(OWNER, ("playing",), get=None, post={**SEAT, "move": "i-"}),
    # The coach
    "hint": Route(OWNER, ("playing",), post=SEAT),
    "light": Route(OWNER, ("playing",), post=SEAT),
    "rescue": Route(OWNER, ("playing",), post=SEAT),
    "warning": Route(OWNER, ("playing",), get=None, post=SEAT),
    "review": Route(OWNER, ("given_up",), post={"give_up": "1", "extend": "1"}),
    "try-again": Route(OWNER, ("given_up",), get=None, post={}),
    "review-line": Route(OWNER, ("given_up",), get=REPLAY),
    "show-win": Route(OWNER, ("given_up",), post={}),
    "enter-explore": Route(
        ANYONE, get=None, post={"rules": "standard", "deal": "1", "moves": "g+ ie", "back": "/games/"}
    ),
    "explore": Route(
        LINK, ("packed",), get={"tried": "r", "move": "r", "pick": "a", "back": "/"}, post={"price": "repeat"}
    ),
    "explore-moves": Route(LINK, ("packed",), get={"tried": "r", "shown": "searching"}, post={}),
    # History
    "history": Route(
        ANYONE,
        get={
            "outcome": "playing",
            "rules": "standard",
            "level": "",
            "deal": "1",
            "from": "2026-01-01",
            "to": "2099-01-01",
            "sort": "moves",
            "page": "1",
        },
    ),
    "practice": Route(ANYONE, get=None, post={"rules": "standard", "deal": "1", "moves": "g+ ie"}),
    "give-up": Route(OWNER, ("playing",), get={"page": "1"}, post={"seq": "2"}),
    "replay": Route(OWNER, ("given_up",), get=REPLAY),
    "record": Route(OWNER, ("given_up",)),
    "share": Route(OWNER, ("playing",), get=None, post={}),
    "revoke-share": Route(OWNER, ("given_up",), get=None, post={}),
    "shared-replay": Route(LINK, ("token",), get=REPLAY, post={}),
    "shared-record": Route(LINK, ("token",)),
    "import-record": Route(ANYONE, post={"text": "Crescent 1\nDeal: 1\nMoves: g+ ie", "packed": ""}),
    "opened-record": Route(LINK, ("packed",), get=REPLAY, post={}),
    # Challenges
    "send-challenge": Route(OWNER, ("given_up",), get={"with": "1"}, post={"name": "Luna"}),
    "revoke-challenge": Route(OWNER, ("given_up",), get=None, post={"token": "{challenge}"}),
    "challenge": Route(LINK, ("challenge",), post={"name": "Sol"}),
    "rematch": Route(LINK, ("challenge",), get=None, post={"with": "1"}),
    # Statistics and the daily deal
    "stats": Route(ANYONE, get=SELECTION),
    "stats-json": Route(ANYONE, get=SELECTION),
    "your-data": Route(ANYONE),
    "export-csv": Route(ANYONE),
    "export-json": Route(ANYONE),
    "delete-account": Route(ANYONE, post={"password": PASSWORD, "confirm": "on"}),
    "daily": Route(PUBLIC, get={"again": ""}),
    "daily-calendar": Route(ANYONE, get={"month": "{month}"}),
    "daily-day": Route(ANYONE, ("day",), get={"again": ""}),
    "daily-result": Route(ANYONE, ("day",)),
    # Puzzles and lessons
    "practice-home": Route(PUBLIC),
    "mistakes": Route(ANYONE),
    "puzzles": Route(PUBLIC, get={"theme": "buried-card", "ticket": "0"}),
    "puzzle": Route(ANYONE, ("puzzle",), get={"ticket": "0", "pick": "a"}),
    "puzzle-command": Route(ANYONE, ("puzzle",), get=None, post=FIRST_TRY),
    "mistake": Route(OWNER, ("given_up", "move"), get={"ticket": "0"}),
    "mistake-command": Route(OWNER, ("given_up", "move"), get=None, post=FIRST_TRY),
    "learn": Route(PUBLIC),
    "lesson": Route(ANYONE, ("lesson",)),
    "first-deal": Route(ANYONE),
    "lesson-command": Route(ANYONE, ("lesson",), get=None, post=FIRST_TRY),
    # Offline
    **dict.fromkeys(["service-worker", "offline", "offline-player"], Route(ANYONE)),
    "offline-manifest": Route(ANYONE, get={"version": "", "deals": "2"}),
    "other-line": Route(OWNER, ("playing",), get=None, post={"seq": "1", "commands": "r"}),
    # The guide
    **dict.fromkeys(["rules", "strategy", "odds", "about", "faq"], Route(PUBLIC)),
    "guide-in-language": Route(PUBLIC, ("language", "guide_page")),
    # Accounts
    "preferences": Route(
        ANYONE,
        post={
            "layout": "rows",
            "rules": "classic",
            "level": "any",
            "time_zone": "Asia/Tokyo",
            "language": "pl",
            "warnings": "always",
            **NEXT,
            **dict.fromkeys(["four_colours", "aids", "clock", "sound", "pointers", "light"], "true"),
        },
    ),
    "account": Route(MEMBER),
    "account_signup": Route(
        ANYONE, get=NEXT, post={"username": "newcomer", "email": "new@example.org", **NEW_PASSWORD, **NEXT}
    ),
    "account_login": Route(ANYONE, get=NEXT, post={"login": "stranger", "password": PASSWORD, **NEXT}),
    "account_logout": Route(ANYONE, get=NEXT, post=NEXT),
    "account_inactive": Route(ANYONE),
    "account_email": Route(MEMBER, post={"email": "new@example.org", "action_add": ""}),
    "account_confirm_email": Route(LINK, ("email_key",), post={}),
    "account_change_password": Route(MEMBER, post={"oldpassword": PASSWORD, **NEW_PASSWORD, **NEXT}),
    "well-known-password": Route(ANYONE),
    "account_set_password": Route(MEMBER, post=NEW_PASSWORD),
    "account_reset_password": Route(ANYONE, get=NEXT, post={"email": "someone@example.org", **NEXT}),
    "account_reset_password_done": Route(ANYONE),
    "account_reset_password_from_key": Route(LINK, ("reset_user", "reset_key"), post=NEW_PASSWORD),
    # For machines
    "healthz": Route(PUBLIC),
    "readyz": Route(PUBLIC),
    **dict.fromkeys(["sitemap", "robots", "manifest", "favicon", "touch-icon"], Route(PUBLIC)),
}


def routes_of_site():
    """(name, pattern) of every route outside Django's admin, which has one guard for all of its pages."""

    def walk(patterns):
        for pattern in patterns:
            if not isinstance(pattern, URLResolver):
                yield pattern.name, str(pattern.pattern)
            elif pattern.namespace != "admin":
                yield from walk(pattern.url_patterns)

    return list(walk(get_resolver().url_patterns))


def requests(*kinds):
    """(route name, method) for each accepted request to routes of these kinds of access, or of all."""
    return [
        (name, method)
        for name, route in ROUTES.items()
        if route.access in (kinds or Access)
        for method in route.methods
    ]
