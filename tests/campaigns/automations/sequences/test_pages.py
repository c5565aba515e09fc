from datetime import timedelta

from campaigns.automations.sequences.models import Sequence
from tests.campaigns.automations.sequences.conftest import DAY
from tests.shop import phone


def test_a_marketer_builds_a_sequence_turns_it_on_and_follows_each_step(flows, shop, signed_in):
    browser, template = signed_in("marketer"), shop.template("hello_world")
    settings = {"name": "Hello", "channel": shop.channel.pk, "trigger": "none", "stale_hours": 24}
    link = browser.post("/w/shop/sequences/new/", settings).url
    step = {"wait_0": 2, "wait_1": "hours", "previous": "any", "otherwise": "skip", "if_suppressed": "wait"}
    step |= {"patience_0": 3, "patience_1": "days", "message-template": template.pk}
    condition = {"has_condition": "on", "n.match": "all", "n.1.subject": "tag:", "n.1.drawn_for": "tag:"}
    assert browser.post(f"{link}steps/new/", step, headers={"HX-Request": "true"}).status_code == 200
    assert "tone-bad" in browser.post(f"{link}steps/new/", step | condition).text
    browser.post(f"{link}steps/new/", step)
    made = Sequence.objects.get().steps.get()
    assert (made.wait, made.template, made.condition) == (timedelta(hours=2), template, None)

    browser.post(f"{link}turn-on/")
    browser.post(f"{link}people/add/", {"phones": f"{phone(1)}\r\n{phone(2)}"})
    assert browser.get(f"{link}people/?step={made.pk}&state=waiting").text.count("Waiting for step 1") == 2
    flows.work(hours=2)
    report = f"/w/shop/reports/{made.batch_id}/"
    assert report in browser.get(link).text
    assert browser.get(report, follow=True).status_code == 200


def test_the_author_is_warned_of_a_step_that_the_frequency_cap_would_hold_back(flows):
    sequence = flows.make(flows.step(), flows.step(2 * DAY), flows.step(7 * DAY), {"action": "text", "text": "Hi"})
    _, soon, _, text = (str(step.pk) for step in sequence.current_steps())
    assert list(flows.report(sequence)["cautions"]) == [soon, text]
    flows.api.ok("POST", f"sequences/{sequence.pk}/lift-rules/", {"exemptions": ["frequency_cap"]})
    assert list(flows.report(sequence)["cautions"]) == [text]
