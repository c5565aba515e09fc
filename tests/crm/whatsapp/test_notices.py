from datetime import timedelta
from itertools import permutations

import pytest
import time_machine
from django.utils import timezone

from crm.events.alerts import open_alerts
from crm.events.models import Alert
from crm.whatsapp.connecting import connect_channel
from crm.whatsapp.holds import resume_channel
from crm.whatsapp.models import Channel, Portfolio, Template
from crm.whatsapp.notices import apply_notice
from crm.whatsapp.refreshing import refresh_due_channels
from crm.workspaces.audit import PRODUCT
from crm.workspaces.tenancy import in_workspace

STATUS, CATEGORY = "message_template_status_update", "template_category_update"
QUALITY, LIMIT = "message_template_quality_update", "business_capability_update"
ORDER = {"message_template_name": "order_update", "message_template_language": "en-US"}
RESTRICTION = {"restriction_type": "RESTRICTED_BIZ_INITIATED_MESSAGING"}


@pytest.fixture
def notify(connected):
    """A minute after connecting, `notify(field, value, second)` applies what Meta said at that second."""
    start = timezone.now().replace(microsecond=0)
    with time_machine.travel(start + timedelta(minutes=1)):
        yield lambda field, value, second=10: apply_notice(connected, field, value, start + timedelta(seconds=second))


def order_update():
    return Template.objects.get(name="order_update")


def ban(state):
    return {"event": "DISABLED_UPDATE", "ban_info": {"waba_ban_state": state}}


@pytest.mark.parametrize("order", list(permutations([(1, "PAUSED"), (2, "REINSTATED"), (3, "DISABLED")])))
def test_the_latest_status_wins_in_any_order_and_however_often_it_comes(notify, order):
    for second, event in order * 2:
        notify(STATUS, {"event": event, "message_template_id": int(order_update().meta_id)}, second)
    assert order_update().status == "DISABLED"
    assert "disabled" in open_alerts().get().title


def test_a_pause_raises_an_alert_with_metas_words_and_reinstating_closes_it(notify):
    notify(STATUS, ORDER | {"event": "PAUSED", "other_info": {"description": "Low quality."}})
    assert order_update().is_paused and "Low quality" in open_alerts().get().advice
    notify(STATUS, ORDER | {"event": "REINSTATED"}, 11)
    assert order_update().status == "APPROVED" and not open_alerts()


@pytest.mark.parametrize(("event", "alerts"), [("FLAGGED", 1), ("LOCKED", 0), ("SOMETHING_NEW", 0)])
def test_an_event_that_is_not_a_status_leaves_the_template_sendable(notify, event, alerts):
    notify(STATUS, ORDER | {"event": event})
    assert (order_update().status, open_alerts().count()) == ("APPROVED", alerts)


@pytest.mark.parametrize(("name", "event"), [("brand_new", "APPROVED"), ("spring_preview", "UNARCHIVED")])
def test_an_unknown_or_unarchived_template_is_read_from_meta(notify, at_meta, name, event):
    template = at_meta.add_template(name, "UTILITY", [{"type": "BODY", "text": "Hello"}])
    notify(STATUS, template.webhook_fields() | {"event": event})
    refresh_due_channels()
    assert Template.objects.get(name=name).status == "APPROVED"


def test_a_category_warning_only_alerts_and_the_change_itself_applies(notify):
    warning = ORDER | {"new_category": "UTILITY", "correct_category": "MARKETING"}
    notify(CATEGORY, warning)
    assert order_update().category == "UTILITY" and "about to" in open_alerts().get().title
    notify(CATEGORY, ORDER | {"previous_category": "UTILITY", "new_category": "MARKETING"}, 20)
    notify(CATEGORY, warning)
    notify(STATUS, ORDER | {"event": "APPROVED", "message_template_category": "UTILITY"})
    assert order_update().category == "MARKETING" and "now treats" in open_alerts().get().title


def test_a_templates_quality_alerts_until_it_recovers(notify):
    notify(QUALITY, ORDER | {"new_quality_score": "RED"})
    assert open_alerts().get().title.endswith("is low")
    notify(QUALITY, ORDER | {"new_quality_score": "GREEN"}, 20)
    notify(QUALITY, ORDER | {"new_quality_score": "RED"})
    assert order_update().quality == "GREEN" and not open_alerts()


def test_the_latest_limit_applies(notify):
    notify("phone_number_quality_update", {"max_daily_conversations_per_business": "TIER_UNLIMITED"}, 20)
    notify(LIMIT, {"max_daily_conversations_per_business": 2000})
    assert Portfolio.objects.get().messaging_limit is None


def test_a_webhook_cannot_set_a_limit_that_another_workspace_shares(notify, meta, at_meta, other_workspace):
    with in_workspace(other_workspace):
        connect_channel(PRODUCT, **meta.add_number(portfolio_id=at_meta.portfolio_id).credentials())
    at_meta.messaging_limit = "TIER_100K"
    notify(LIMIT, {"max_daily_conversations_per_business": 1}, 3600)
    assert Portfolio.objects.get().messaging_limit == 10_000
    refresh_due_channels()
    assert Portfolio.objects.get().messaging_limit == 100_000


@pytest.mark.parametrize(
    ("value", "code"),
    [
        ({"event": "ACCOUNT_RESTRICTION", "restriction_info": [RESTRICTION | {"expiration": 2**33}]}, 368),
        ({"event": "ACCOUNT_RESTRICTION", "restriction_info": [RESTRICTION | {"expiration": 1600000000}]}, None),
        ({"event": "ACCOUNT_RESTRICTION", "restriction_info": [{"restriction_type": "RESTRICTED_CALLING"}]}, None),
        (ban("DISABLE"), 368),
        (ban(["DISABLE"]), 368),
        (ban("SCHEDULE_FOR_DISABLE"), None),
        ({"event": "ACCOUNT_DELETED"}, 33),
        ({"event": "ACCOUNT_VIOLATION"}, None),
    ],
)
def test_only_what_stops_messages_now_holds_the_number(notify, value, code):
    notify("account_update", value)
    assert Channel.objects.get().hold_code == code


def test_a_repeated_ban_does_not_undo_a_persons_resume(notify, connected):
    notify("account_update", ban("DISABLE"))
    resume_channel(connected, PRODUCT)
    notify("account_update", ban("DISABLE"))
    assert Channel.objects.get().sending == "open"


def test_a_ban_that_arrives_after_its_lifting_holds_nothing(notify):
    notify("account_update", ban("REINSTATE"), 20)
    notify("account_update", ban("DISABLE"))
    assert Channel.objects.get().sending == "open"


def test_after_a_reinstatement_a_person_is_asked_to_resume(notify):
    notify("account_update", ban("DISABLE"))
    notify("account_update", ban("REINSTATE"), 20)
    assert Channel.objects.get().sending == "held" and "reinstated" in open_alerts().get().title


def test_a_repeat_does_not_bring_back_a_closed_alert(notify):
    value = {"alert_info": {"alert_severity": "WARNING", "alert_status": "ACTIVE", "alert_type": "OBA_REJECTED"}}
    notify("account_alerts", value)
    Alert.objects.update(closed_at=timezone.now())
    notify("account_alerts", value)
    assert Alert.objects.count() == 1


def test_unknown_fields_and_malformed_values_change_nothing(notify):
    def everything():
        return [list(model.objects.order_by("pk").values()) for model in (Channel, Template, Portfolio, Alert)]

    before = everything()
    keys = [*ORDER, "event", "new_category", "new_quality_score", "alert_info", "current_limit", "message_template_id"]
    fields = [
        STATUS,
        CATEGORY,
        QUALITY,
        LIMIT,
        "phone_number_quality_update",
        "account_update",
        "account_alerts",
        "new",
    ]
    for field in fields:
        for junk in (None, [], [{}], {"a": [1]}, True, 1.5, "\x00"):
            notify(field, junk)
            notify(field, dict.fromkeys(keys, junk))
            for event in ("ACCOUNT_RESTRICTION", "DISABLED_UPDATE"):
                notify(field, {"event": event, "restriction_info": junk, "ban_info": junk})
    assert everything() == before
