"""The board in a browser, with its hints and its light."""

from uuid import UUID

from playwright.sync_api import expect

from drivers.board import Board
from drivers.coaching import DEAL
from drivers.stored_games import store_game


class CoachedBoard(Board):
    def resume(self, commands, deal=DEAL):
        """Open a game of this browser's in which the commands have been played."""
        self.open(f"/deal/{deal}/")
        player_id = UUID(self.page.locator("#move-form [name=player]").input_value())
        return self.open(store_game(player_id, commands, deal=deal).get_absolute_url())

    @property
    def coach(self):
        return self.page.locator("#coach")

    @property
    def marks(self):
        return self.page.locator("#game [data-mark]")

    def hint(self, state):
        return self.coach.locator(f'[data-hint="{state}"]')

    def follow_hints(self):
        """Play what the hints say until the game is won, and never come to a position twice."""
        seen = {self.position}
        while self.status == "playing":
            move = self.press("hint").hint("winnable").get_attribute("data-move")
            assert self.play([move]).settle().position not in seen
            seen.add(self.position)
        assert self.status == "won"
        return self

    def give_up(self):
        self.press("resign")
        self.page.locator('#give-up [value="resign"]').click()
        expect(self.page.get_by_role("heading", name="Game ended")).to_be_visible()
        return self

    def choose_warnings(self, choice):
        self.press("menu")
        with self.page.expect_response("**/preferences/"):
            self.page.locator("#menu select[name=warnings]").select_option(choice)
        self.page.keyboard.press("Escape")
        return self
