"""Driving the replay page in a browser."""

from playwright.sync_api import expect

PILES_ON_THE_TABLE = """() => [...document.querySelectorAll("[data-pile]")]
    .map((pile) => [...pile.querySelectorAll("[data-card]")].map((card) => card.dataset.card).join("") || "-")
    .join("/")"""


class Viewer:
    def __init__(self, page):
        self.page = page
        self.slider = page.get_by_role("slider")

    def open(self, url):
        self.page.goto(url)
        return self.ready()

    def ready(self):
        self.page.wait_for_selector(".replay[data-ready]")
        return self

    def go(self, name):
        self.page.locator(f'[data-go="{name}"]').click()

    def expect_step(self, number):
        expect(self.slider).to_have_value(str(number))
        expect(self.page.locator(".move-list [aria-current]")).to_have_attribute("data-step", str(number))

    def expect_position(self, position):
        """Both what the script holds, and the cards that it has laid out."""
        expect(self.page.locator(".replay")).to_have_attribute("data-position", str(position))
        expect(self.page.locator("[data-redrawing]")).to_have_count(0)
        assert self.page.evaluate(PILES_ON_THE_TABLE) == str(position).split()[-1]


def log_in(page, client, live_server):
    """Give the browser the session of a logged-in test client."""
    session = client.cookies["sessionid"].value
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
    return page
