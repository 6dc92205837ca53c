"""What a browser keeps, its network, and logging in and out of it."""

from drivers.board import Board
from drivers.table import PASSWORD

WITHOUT_LOCKS = "delete Navigator.prototype.locks; delete Navigator.prototype.serviceWorker;"
"""As on plain HTTP, which the tests' loopback address does not count as."""

_KEYS = "(prefix) => Object.keys(localStorage).filter((key) => key.startsWith(prefix))"
_NOTE_LEAVING = """window.navigation.addEventListener("navigate", ({ destination }) => {
    window.isLeaving = !destination.sameDocument;
});"""


def stored_keys(page, prefix):
    return page.evaluate(_KEYS, prefix)


def until_sent(page):
    page.wait_for_function(f"() => !({_KEYS})('unsent').length")


def until_cached(page):
    """The cache agrees with the server, and the service worker answers for this page."""
    page.wait_for_function("() => navigator.serviceWorker.controller")
    page.evaluate("import('/static/games/offline/cache.js').then(({ refreshCache }) => refreshCache())")


def launch(page, path):
    """Open a path, and follow any script that leads on from it to a board."""
    page.add_init_script(_NOTE_LEAVING)
    page.goto(path, wait_until="commit")
    return when_settled(page)


def when_settled(page):
    page.wait_for_function(
        "() => document.readyState === 'complete' && document.getElementById('game') && !window.isLeaving"
    )
    return Board(page)


def fill_storage(page):
    page.evaluate(
        """() => {
            for (let size = 1 << 23; size >= 1; size >>= 1) {
                try {
                    localStorage.filler = (localStorage.filler ?? "") + "x".repeat(size);
                } catch {}
            }
        }"""
    )


def lose_the_answer(route):
    route.fetch()
    route.abort()


def log_in(page, then):
    page.goto(f"/accounts/login/?next={then}")
    _submit(page, "Log in", login="player", password=PASSWORD)


def sign_up(page, name, then):
    page.goto(f"/accounts/signup/?next={then}")
    _submit(page, "Sign up", username=name, password1=PASSWORD, password2=PASSWORD)


def log_out(page):
    page.goto("/accounts/logout/")
    _submit(page, "Log out")


def _submit(page, button, **fields):
    for name, value in fields.items():
        page.fill(f"[name={name}]", value)
    with page.expect_navigation():
        page.locator("main").get_by_role("button", name=button).click()
