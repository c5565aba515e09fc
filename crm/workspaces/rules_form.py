"""The Sending rules page's form."""

import re
from typing import Any

from django import forms

from crm.workspaces.changing import LIMITS, MOST_WAVES, PLAIN_RULES, default_of
from crm.workspaces.models import Workspace, default_trial_waves, default_warm_up

_SWITCHED = {
    "quiet_hours": ["quiet_hours_start", "quiet_hours_end"],
    "frequency_cap": ["frequency_cap_messages", "frequency_cap_days"],
    "warm_up": ["warm_up_factor", "warm_up_floor"],
    "trial_waves": ["trial_waves_sizes", "trial_waves_waits", "trial_waves_min_recipients"],
}


def _switch(label: str) -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False)


def _time_field(label: str) -> forms.TimeField:
    widget = forms.TimeInput({"type": "time"}, format="%H:%M")
    return forms.TimeField(label=label, widget=widget, input_formats=["%H:%M"], required=False)


def _figure(name: str, label: str, help_text: str = "") -> forms.IntegerField:
    least, most = LIMITS[name]
    kind: Any = forms.FloatField if isinstance(least, float) else forms.IntegerField
    return kind(label=label, help_text=help_text, min_value=least, max_value=most, required=name in PLAIN_RULES)


def _figures_in(text: str, pattern: str, example: str) -> list[float]:
    parts = text.replace(",", " ").split()
    if len(parts) > MOST_WAVES or not all(re.fullmatch(pattern, part) for part in parts):
        raise forms.ValidationError(
            f"Give up to {MOST_WAVES} figures with commas between them and none inside them, like {example}."
        )
    return [float(part) for part in parts]


class RulesForm(forms.Form):
    """Each tick box in _SWITCHED turns on the fields whose names start with its own."""

    quiet_hours = _switch("Hold marketing messages at night")
    quiet_hours_start = _time_field("From")
    quiet_hours_end = _time_field("Until")
    frequency_cap = _switch("Limit how often each person gets marketing")
    frequency_cap_messages = _figure("frequency_cap_messages", "Messages, at most")
    frequency_cap_days = _figure("frequency_cap_days", "In this many days")
    warm_up = _switch("Grow each number’s marketing gradually")
    warm_up_factor = _figure("warm_up_factor", "Times the busiest day")
    warm_up_floor = _figure("warm_up_floor", "Messages a day, at least")
    trial_waves = _switch("Try unproven lists in waves")
    trial_waves_sizes = forms.CharField(label="People in each wave", max_length=300, required=False)
    trial_waves_waits = forms.CharField(label="Minutes to wait after each", max_length=300, required=False)
    trial_waves_min_recipients = _figure(
        "trial_waves_min_recipients",
        "Pool lists of up to this many unproven people",
        "Our default is 200. Small lists share their waves, and a pool this small does not wait at all.",
    )
    trial_unreachable_percent = _figure(
        "trial_unreachable_percent",
        "Hold a list at this % unreachable",
        "Our default is 15% of those sent, plus 10 people for bad luck.",
    )
    trial_opt_out_percent = _figure(
        "trial_opt_out_percent",
        "Or at this % opting out",
        "Our default is 3.5% of those delivered, plus 5 people for bad luck.",
    )
    spam_hold = _switch("Hold the number, as well as raising an alert")
    spam_errors_to_hold = _figure("spam_errors_to_hold", "After this many errors in a minute")
    limit_reserve_percent = _figure(
        "limit_reserve_percent",
        "% of Meta’s messaging limit that campaigns leave free",
        "Our default is 10%, so that a large campaign does not hold up order updates.",
    )
    campaign_lifetime_days = _figure(
        "campaign_lifetime_days",
        "Days that a campaign’s messages may wait",
        "Our default is 14, for a campaign without a deadline. A stale offer is better not sent.",
    )
    message_lifetime_hours = _figure(
        "message_lifetime_hours",
        "Hours that any other message may wait",
        "Our default is 24. After that it is left out, with the reason that it waited.",
    )
    quiet_after_days = _figure(
        "quiet_after_days",
        "Days after which a contact has gone quiet",
        "Our default is 90 without a read, reply, click or order. It only warns you, as read receipts can be off.",
    )

    def __init__(self, data: Any, workspace: Workspace) -> None:
        super().__init__(data)
        warm_up, trial = workspace.warm_up or default_warm_up(), workspace.trial_waves or default_trial_waves()
        self.initial = {name: getattr(workspace, name) for name in PLAIN_RULES} | {
            "warm_up": workspace.warm_up is not None,
            "warm_up_factor": warm_up["factor"],
            "warm_up_floor": warm_up["floor"],
            "trial_waves": workspace.trial_waves is not None,
            "trial_waves_sizes": ", ".join(str(wave["size"]) for wave in trial["waves"]),
            "trial_waves_waits": ", ".join(f"{wave['wait_seconds'] / 60:.7g}" for wave in trial["waves"]),
            "trial_waves_min_recipients": trial["min_recipients"],
        }
        for rule in ("quiet_hours", "frequency_cap"):
            parts = _SWITCHED[rule]
            self.initial[rule] = is_on = getattr(workspace, parts[0]) is not None
            self.initial.update({part: getattr(workspace, part) if is_on else default_of(part) for part in parts})

    def clean_trial_waves_sizes(self) -> list[int] | None:
        sizes = _figures_in(self.cleaned_data["trial_waves_sizes"], r"[1-9][0-9]{0,7}|100000000", "100, 200, 400")
        return [int(size) for size in sizes] or None

    def clean_trial_waves_waits(self) -> list[int] | None:
        minutes = _figures_in(self.cleaned_data["trial_waves_waits"], r"[0-9]{1,9}(\.[0-9]+)?", "15, 60, 60")
        if any(wait * 60 > LIMITS["wave_wait_seconds"][1] for wait in minutes):
            raise forms.ValidationError("A wait can be a week at most, which is 10080 minutes.")
        return [round(wait * 60) for wait in minutes] or None

    def clean(self) -> dict[str, Any]:
        """As the workspace's own fields."""
        given = self.cleaned_data
        for rule, parts in _SWITCHED.items():
            for part in parts:
                if not given[rule]:
                    given[part] = None
                elif given.get(part) is None and part not in self.errors:
                    self.add_error(part, "Fill this in, or turn the rule off.")
        sizes, waits = given.get("trial_waves_sizes") or [], given.get("trial_waves_waits") or []
        if sizes and waits and len(sizes) != len(waits):
            self.add_error("trial_waves_waits", f"Give one wait for each wave: {len(sizes)} in all.")
        if self.errors:
            return given
        warm_up = {"factor": given["warm_up_factor"], "floor": given["warm_up_floor"]}
        waves = [{"size": size, "wait_seconds": wait} for size, wait in zip(sizes, waits, strict=True)]
        trial = {"min_recipients": given["trial_waves_min_recipients"], "waves": waves}
        return {
            name: given[name] for name in [*PLAIN_RULES, *_SWITCHED["quiet_hours"], *_SWITCHED["frequency_cap"]]
        } | {
            "warm_up": warm_up if given["warm_up"] else None,
            "trial_waves": trial if given["trial_waves"] else None,
        }
