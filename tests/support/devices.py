"""What a browser keeps, its network, and logging in and out of it."""

from drivers.table import PASSWORD

WITHOUT_LOCKS = "delete Navigator.prototype.locks; delete Navigator.prototype.serviceWorker;"
"""As on plain HTTP, which the tests' loopback address does not count as."""

_KEYS = "(prefix) => Object.keys(localStorage).filter((key) => key.startsWith(prefix))"


def stored_keys(page, prefix):
    return page.evaluate(_KEYS, prefix)


def until_sent(page):
    page.wait_for_function(f"() => !({_KEYS})('unsent:').length")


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
