"""GET and PATCH /api/v1/workspace/."""

from collections.abc import Mapping
from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from crm.api.views import WorkspaceViewSet
from crm.workspaces.changing import MOST_CAP_DAYS, MOST_CAP_MESSAGES, change_workspace, default_of
from crm.workspaces.models import Workspace, default_trial_waves, default_warm_up

_MOST_PEOPLE = 100_000_000
_NOT_IN_FORCE = "Stored and returned, but it does not affect sending yet."
# The rules that the model keeps as one column for each key.
_SPREAD_RULES = {"quiet_hours": ["start", "end"], "frequency_cap": ["messages", "days"]}


class _KnownKeysOnly(serializers.Serializer):
    def to_internal_value(self, data: Any) -> Any:
        # A misspelt key must not pass for a rule that was set.
        if isinstance(data, Mapping) and (unknown := sorted(data.keys() - self.fields.keys())):
            advice = f"There is no such key. Use {', '.join(self.fields)}."
            raise serializers.ValidationError({key[:80]: advice for key in unknown[:10]})
        return super().to_internal_value(data)


def _time_of_day(default: Any) -> serializers.TimeField:
    return serializers.TimeField(format="%H:%M", input_formats=["%H:%M"], default=default, help_text="As HH:MM.")


class QuietHoursSerializer(_KnownKeysOnly):
    start = _time_of_day(default_of("quiet_hours_start"))
    end = _time_of_day(default_of("quiet_hours_end"))


class FrequencyCapSerializer(_KnownKeysOnly):
    messages = serializers.IntegerField(
        min_value=1, max_value=MOST_CAP_MESSAGES, default=default_of("frequency_cap_messages")
    )
    days = serializers.IntegerField(min_value=1, max_value=MOST_CAP_DAYS, default=default_of("frequency_cap_days"))


class WarmUpSerializer(_KnownKeysOnly):
    factor = serializers.FloatField(min_value=1, max_value=1000, default=default_warm_up()["factor"])
    floor = serializers.IntegerField(min_value=1, max_value=_MOST_PEOPLE, default=default_warm_up()["floor"])


class WaveSerializer(_KnownKeysOnly):
    """A key left out is that of the default wave in the same place, or else of the last one."""

    size = serializers.IntegerField(min_value=1, max_value=_MOST_PEOPLE, required=False)
    wait_seconds = serializers.IntegerField(min_value=0, max_value=7 * 24 * 3600, required=False)


class TrialWavesSerializer(_KnownKeysOnly):
    min_recipients = serializers.IntegerField(
        min_value=0, max_value=_MOST_PEOPLE, default=default_trial_waves()["min_recipients"]
    )
    waves = serializers.ListField(
        child=WaveSerializer(), min_length=1, max_length=20, default=default_trial_waves()["waves"]
    )

    def validate_waves(self, waves: list[dict[str, int]]) -> list[dict[str, int]]:
        defaults = default_trial_waves()["waves"]
        return [defaults[min(place, len(defaults) - 1)] | wave for place, wave in enumerate(waves)]


class WorkspaceSerializer(_KnownKeysOnly):
    id = serializers.CharField(read_only=True)
    name = serializers.CharField(required=False)
    country = serializers.CharField(required=False, help_text="Two letters, like IN.")
    timezone = serializers.CharField(required=False, help_text="Like Asia/Kolkata.")
    quiet_hours = QuietHoursSerializer(required=False, allow_null=True)
    frequency_cap = FrequencyCapSerializer(required=False, allow_null=True)
    warm_up = WarmUpSerializer(required=False, allow_null=True, help_text=_NOT_IN_FORCE)
    trial_waves = TrialWavesSerializer(required=False, allow_null=True, help_text=_NOT_IN_FORCE)


class WorkspaceSettingsViewSet(WorkspaceViewSet):
    serializer_class = WorkspaceSerializer

    def retrieve(self, request: Request) -> Response:
        """The key's workspace and its sending rules. A rule that is off is null."""
        return Response(_described(self.workspace))

    def partial_update(self, request: Request) -> Response:
        """A top-level key left out is unchanged. Inside a rule, keys left out take their defaults. Null is off."""
        # Not `partial`, which would skip the defaults inside each rule.
        serializer = WorkspaceSerializer(data=request.data)
        serializer.is_valid(raise_exception=True)
        values = dict(serializer.validated_data)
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
