"""GET and PATCH /api/v1/workspace/."""

import math
from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from crm.api.fields import KnownKeysOnly, validated
from crm.api.permissions import check_scope
from crm.api.views import WorkspaceViewSet
from crm.workspaces.changing import LIMITS, MOST_WAVES, change_workspace, default_of
from crm.workspaces.models import Workspace, default_trial_waves, default_warm_up
from crm.workspaces.scopes import FULL_ACCESS

# The rules that the model keeps as one column for each key.
_SPREAD_RULES = {"quiet_hours": ["start", "end"], "frequency_cap": ["messages", "days"]}


def _time_of_day(default: Any) -> serializers.TimeField:
    return serializers.TimeField(format="%H:%M", input_formats=["%H:%M"], default=default, help_text="As HH:MM.")


def _figure(name: str, **options: Any) -> serializers.Field:
    least, most = LIMITS[name]
    if isinstance(least, float):
        return serializers.FloatField(min_value=least, max_value=most, validators=[_is_a_number], **options)
    return serializers.IntegerField(min_value=least, max_value=int(most), **options)


def _is_a_number(value: float) -> None:
    # NaN is neither under the least nor over the most.
    if math.isnan(value):
        raise serializers.ValidationError("A valid number is required.")


def _setting(name: str, meaning: str) -> serializers.Field:
    return _figure(name, required=False, help_text=f"{meaning} Our default is {default_of(name)}.")


class QuietHoursSerializer(KnownKeysOnly):
    start = _time_of_day(default_of("quiet_hours_start"))
    end = _time_of_day(default_of("quiet_hours_end"))


class FrequencyCapSerializer(KnownKeysOnly):
    messages = _figure("frequency_cap_messages", default=default_of("frequency_cap_messages"))
    days = _figure("frequency_cap_days", default=default_of("frequency_cap_days"))


class WarmUpSerializer(KnownKeysOnly):
    factor = _figure("warm_up_factor", default=default_warm_up()["factor"])
    floor = _figure("warm_up_floor", default=default_warm_up()["floor"])


class WaveSerializer(KnownKeysOnly):
    """A key left out is that of the default wave in the same place, or else of the last one."""

    size = _figure("wave_size", required=False)
    wait_seconds = _figure("wave_wait_seconds", required=False)


class TrialWavesSerializer(KnownKeysOnly):
    min_recipients = _figure("trial_waves_min_recipients", default=default_trial_waves()["min_recipients"])
    waves = serializers.ListField(
        child=WaveSerializer(), min_length=1, max_length=MOST_WAVES, default=default_trial_waves()["waves"]
    )

    def validate_waves(self, waves: list[dict[str, int]]) -> list[dict[str, int]]:
        defaults = default_trial_waves()["waves"]
        return [defaults[min(place, len(defaults) - 1)] | wave for place, wave in enumerate(waves)]


class WorkspaceSerializer(KnownKeysOnly):
    id = serializers.CharField(read_only=True)
    slug = serializers.CharField(read_only=True, help_text="Its pages are under /w/{slug}/.")
    name = serializers.CharField(required=False)
    country = serializers.CharField(required=False, help_text="Two letters, like IN.")
    timezone = serializers.CharField(required=False, help_text="Like Asia/Kolkata.")
    require_two_factor = serializers.BooleanField(
        required=False, help_text="Whether members need a second factor. Only a key with full access can change it."
    )
    quiet_hours = QuietHoursSerializer(required=False, allow_null=True)
    frequency_cap = FrequencyCapSerializer(required=False, allow_null=True)
    warm_up = WarmUpSerializer(required=False, allow_null=True)
    trial_waves = TrialWavesSerializer(required=False, allow_null=True)
    trial_unreachable_percent = _setting("trial_unreachable_percent", "Holds a list: 10 plus this share of those sent.")
    trial_opt_out_percent = _setting("trial_opt_out_percent", "Holds a list: 5 plus this share of those delivered.")
    spam_errors_to_hold = _setting("spam_errors_to_hold", "This many 131048s in a minute raise an alert.")
    spam_hold = serializers.BooleanField(required=False, help_text="Whether they also hold the number. On by default.")
    limit_reserve_percent = _setting("limit_reserve_percent", "The share of the messaging limit that campaigns leave.")
    campaign_lifetime_days = _setting("campaign_lifetime_days", "How long a campaign without a deadline may wait.")
    message_lifetime_hours = _setting("message_lifetime_hours", "How long any other message may wait.")
    quiet_after_days = _setting("quiet_after_days", "Without a read, reply, click or order, a contact is then quiet.")
    webhook_retention_days = _setting("webhook_retention_days", "How long Meta's raw webhooks are kept once applied.")
    message_retention_days = _figure(
        "message_retention_days",
        required=False,
        allow_null=True,
        help_text="After this long a message loses its words and files. Null, our default, keeps them.",
    )


class WorkspaceSettingsViewSet(WorkspaceViewSet):
    serializer_class = WorkspaceSerializer

    def retrieve(self, request: Request) -> Response:
        """The key's workspace and its sending rules. A rule that is off is null."""
        return Response(_described(self.workspace))

    def partial_update(self, request: Request) -> Response:
        """A top-level key left out is unchanged. Inside a rule, keys left out take their defaults. Null is off."""
        # Not `partial`, which would skip the defaults inside each rule.
        values = validated(WorkspaceSerializer, request.data)
        if values.get("require_two_factor") not in (None, self.workspace.require_two_factor):
            check_scope(self.key, FULL_ACCESS)
        for rule in _SPREAD_RULES.keys() & values.keys():
            parts = values.pop(rule) or {}
            values |= {f"{rule}_{key}": parts.get(key) for key in _SPREAD_RULES[rule]}
        return Response(_described(change_workspace(self.actor, **values)))


def _described(workspace: Workspace) -> dict[str, Any]:
    values = dict(vars(workspace))
    for rule, keys in _SPREAD_RULES.items():
        parts = {key: values[f"{rule}_{key}"] for key in keys}
        values[rule] = None if None in parts.values() else parts
    return WorkspaceSerializer(values).data


workspace_settings = WorkspaceSettingsViewSet.as_view({"get": "retrieve", "patch": "partial_update"})
