import unicodedata

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.usernames import JOINERS
from games.models.challenges import NAME_LENGTH


class NameForm(forms.Form):
    name = forms.CharField(
        label=_("Your name (optional)"),
        required=False,
        max_length=NAME_LENGTH,
        help_text=_("It is shown only in this challenge and its rematch."),
        widget=forms.TextInput(attrs={"autocomplete": "off", "dir": "auto"}),
    )

    def clean_name(self) -> str:
        """Control characters could turn the words around the name backwards."""
        name = " ".join(self.cleaned_data["name"].split())
        if any(unicodedata.category(each) in ("Cc", "Cf", "Cs") and each not in JOINERS for each in name):
            raise forms.ValidationError(_("A name cannot hold invisible control characters."))
        return name
