"""Template and account events, as they reach campaigns."""

import time

from campaigns.progress import progress_of
from crm.events.alerts import open_alerts


def test_a_template_pause_that_carries_only_the_account_id_makes_its_campaign_wait(shop, api):
    shop.crowd(2)
    campaign, template = shop.launch(), shop.template()
    named = {"message_template_id": int(template.meta_id), "message_template_name": template.name}
    change = {
        "field": "message_template_status_update",
        "value": named | {"event": "PAUSED", "message_template_language": "en-US"},
    }
    shop.post({"entry": [{"id": shop.number.waba_id, "time": int(time.time()), "changes": [change]}]})
    shop.send()
    assert (shop.number.calls, progress_of(campaign).status, open_alerts().count()) == ([], "sending", 1)
    assert {row["reason_code"] for row in api.ok("GET", "deliveries/")["results"]} == {"template_paused"}
    shop.number.set_template_status("weekly_offer", "APPROVED")
    shop.work()
    assert progress_of(campaign).totals.outcomes["received"] == 2
