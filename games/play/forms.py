from dataclasses import replace

from django import forms

from accounts.preferences import Preferences
from games.models.game import RULE_SETS
from games.play.dealing import LEVEL_CHOICES
from games.ui.forms import DealNumberField


class NewGameForm(forms.Form):
    """Every field may be left out: the player's preferences fill in."""

    rules = forms.ChoiceField(choices=RULE_SETS, required=False)
    level = forms.ChoiceField(choices=LEVEL_CHOICES, required=False)
    deal = DealNumberField(required=False, help_text="A deal number, in place of one drawn from the level.")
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
