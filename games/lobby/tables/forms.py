from typing import Any

from django import forms

from games.bots.levels import LEVELS
from games.engine import house_rules
from games.models import Clock, Mode
from games.play.clock import TIME_CONTROLS

CLOCKS = [
    ("", "Automatic"),
    *((clock, f"{Clock(clock).label}: {control}") for clock, control in TIME_CONTROLS.items()),
    (Clock.UNTIMED, "Untimed"),
]


class TableForm(forms.Form):
    mode = forms.ChoiceField(
        label="Players", choices=Mode.choices, initial=Mode.TWO, widget=forms.RadioSelect
    )
    clock = forms.ChoiceField(
        choices=CLOCKS,
        required=False,
        help_text="Automatic is the standard clock between people, and untimed with only bots.",
    )
    match = forms.BooleanField(
        label="Play a match",
        help_text="One game for each side to go first, which evens out the first seat's advantage.",
        required=False,
    )
    public = forms.BooleanField(
        label="List it in the lobby",
        help_text="Otherwise only people with the link can join.",
        required=False,
    )
    watchable = forms.BooleanField(label="Allow spectators", initial=True, required=False)

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        for rule in house_rules.RULES.values():
            self.fields[_field_for(rule.name)] = forms.BooleanField(
                label=f"House rule: {rule.title}", help_text=rule.normally, required=False
            )

    def table_options(self) -> dict[str, Any]:
        options = dict(self.cleaned_data)
        options["is_match"] = options.pop("match")
        chosen = [name for name in house_rules.RULES if options.pop(_field_for(name))]
        return options | {"house_rules": chosen}


def _field_for(house_rule: str) -> str:
    return house_rule.replace("-", "_")


class BotGameForm(forms.Form):
    mode = forms.ChoiceField(label="Players", choices=Mode.choices, required=False)
    level = forms.ChoiceField(
        label="Bots", choices=[(level, level.capitalize()) for level in LEVELS], required=False
    )
    match = forms.BooleanField(label="Play a match: each side goes first once", required=False)
