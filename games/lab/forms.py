from django import forms

from games.bots.levels import LEVELS
from games.lab.asking import SIZES
from games.lobby.tables.rules_form import HouseRulesForm
from games.models import Mode


class RunForm(HouseRulesForm):
    mode = forms.ChoiceField(
        label="Players", choices=Mode.choices, initial=Mode.TWO, widget=forms.RadioSelect
    )
    level = forms.ChoiceField(
        label="Bots in every seat",
        choices=[(level, level.capitalize()) for level in LEVELS],
        initial="medium",
        widget=forms.RadioSelect,
    )
    games = forms.TypedChoiceField(
        choices=[(size, f"{size:,}") for size in SIZES],
        coerce=int,
        initial=SIZES[1],
        widget=forms.RadioSelect,
        help_text="These measure a share of wins to within about 10, 3 and 1.5 points.",
    )
