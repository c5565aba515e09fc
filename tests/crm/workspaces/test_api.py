import pytest

from crm.events.models import Event
from crm.workspaces.creating import create_workspace
from crm.workspaces.models import AuditEntry
from tests.conftest import ApiClient

DEFAULTS = {
    "quiet_hours": {"start": "21:00", "end": "08:00"},
    "frequency_cap": {"messages": 1, "days": 7},
    "warm_up": {"factor": 2, "floor": 1000},
    "trial_waves": {
        "min_recipients": 200,
        "waves": [
            {"size": 100, "wait_seconds": 900},
            {"size": 200, "wait_seconds": 3600},
            {"size": 400, "wait_seconds": 3600},
        ],
    },
}
FIGURES = {
    "trial_unreachable_percent": 15,
    "trial_opt_out_percent": 3.5,
    "spam_errors_to_hold": 3,
    "spam_hold": True,
    "limit_reserve_percent": 10,
    "campaign_lifetime_days": 14,
    "message_lifetime_hours": 24,
    "quiet_after_days": 90,
    "webhook_retention_days": 30,
    "message_retention_days": None,
}


def test_a_new_workspace_has_the_default_rules(actor):
    made = create_workspace("Fresh", actor.user, "in", "asia/kolkata")
    details = {"id": str(made.pk), "name": "Fresh", "country": "IN", "timezone": "Asia/Kolkata"}
    details |= {"webhook_retention_days": 30, "message_retention_days": None}
    assert (
        ApiClient(made).ok("GET", "workspace/")
        == details | {"slug": "fresh", "require_two_factor": False} | DEFAULTS | FIGURES
    )


@pytest.mark.parametrize("rule", DEFAULTS)
def test_null_turns_one_rule_off_and_an_empty_object_restores_its_defaults(api, rule):
    before = api.ok("PATCH", "workspace/", DEFAULTS)
    assert api.ok("PATCH", "workspace/", {rule: None}) == before | {rule: None} == api.ok("GET", "workspace/")
    assert api.ok("PATCH", "workspace/", {rule: {}}) == before


def test_keys_left_out_of_a_rule_take_their_defaults_not_their_last_values(api):
    api.ok("PATCH", "workspace/", {"frequency_cap": {"messages": 3, "days": 2}})
    change = {"frequency_cap": {"messages": 4}, "trial_waves": {"waves": [{"size": 5}, {"wait_seconds": 0}]}}
    after = api.ok("PATCH", "workspace/", change)
    assert after["frequency_cap"] == {"messages": 4, "days": 7}
    waves = [{"size": 5, "wait_seconds": 900}, {"size": 200, "wait_seconds": 0}]
    assert after["trial_waves"] == {"min_recipients": 200, "waves": waves}


def test_what_was_read_can_be_sent_back_and_changes_nothing(api):
    current = api.ok("GET", "workspace/")
    assert api.ok("PATCH", "workspace/", current) == current
    assert not AuditEntry.objects.exists()


@pytest.mark.parametrize(
    ("body", "named"),
    [
        ({"quiet_hours": {"start": "25:00"}}, "quiet_hours.start"),
        ({"quiet_hours": {"start": "08:00"}}, "same time"),
        ({"quiet_hours": "off"}, "quiet_hours"),
        ({"quiet_hour": None}, "quiet_hour: There is no such key"),
        ({"frequency_cap": {"messages": 0}}, "frequency_cap.messages"),
        ({"frequency_cap": {"days": 10**30}}, "frequency_cap.days"),
        ({"frequency_cap": {"day": 3}}, "frequency_cap.day"),
        ({"warm_up": {"factor": "NaN"}}, "warm_up.factor"),
        ({"warm_up": {"factor": 10**400}}, "warm_up.factor"),
        ({"trial_waves": {"waves": []}}, "trial_waves.waves"),
        ({"trial_waves": {"waves": [{"size": -1}]}}, "trial_waves.waves.0.size"),
        ({"timezone": "../../etc/passwd"}, "not a time zone"),
        ({"country": "India"}, "not a country code"),
    ],
)
def test_a_bad_value_is_named_and_nothing_changes(api, body, named):
    before = api.ok("GET", "workspace/")
    response = api.call("PATCH", "workspace/", body | {"name": "Renamed"})
    assert response.status_code == 400
    assert named in response.json()["error"]["message"]
    assert api.ok("GET", "workspace/") == before


@pytest.mark.parametrize(
    ("body", "events"), [({"frequency_cap": None}, 1), ({"timezone": "Europe/London"}, 1), ({"name": "Renamed"}, 0)]
)
def test_a_change_is_logged_and_announced_if_it_affects_sending(api, body, events):
    api.ok("PATCH", "workspace/", body)
    assert Event.objects.filter(subscriber="deliveries.sweeps.reconsider_waits").count() == events
    assert AuditEntry.objects.get().actor == "API key “tests”"


def test_a_key_changes_its_own_workspace_only(api, other_workspace):
    api.ok("PATCH", "workspace/", {"id": str(other_workspace.pk), "frequency_cap": None})
    assert ApiClient(other_workspace).ok("GET", "workspace/")["frequency_cap"] == DEFAULTS["frequency_cap"]
