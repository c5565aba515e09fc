import pytest

from campaigns.automations.rules.actions import ACTIONS
from campaigns.automations.rules.actions.base import channel_for
from campaigns.automations.rules.models import Firing, Rule
from campaigns.automations.rules.ready_made import RECIPES
from campaigns.automations.rules.saving import draft_rule
from campaigns.automations.rules.triggers import TRIGGERS
from campaigns.studio.uses import uses_of
from crm.events.outbox import handle_due_events
from crm.whatsapp.disconnecting import disconnect_channel
from deliveries import slow_counts
from deliveries.models import Delivery
from tests.campaigns.automations.rules.conftest import from_event, keyword, say, tag
from tests.crm.media.examples import stored
from tests.shop import NAME, Shop, phone

RULES = "/w/shop/rules/"
REDRAW = {"HX-Request": "true"}


def form(when="keyword", then="send", **entered):
    chosen = {"when-type": when, "when-drawn": when, "then": "then0", "then0-type": then, "then0-drawn": then}
    return {"name": "Prices", "repeat": "always", **chosen} | {k.replace("__", "-"): v for k, v in entered.items()}


def test_the_editor_draws_every_trigger_action_and_ready_made_rule(shop, signed_in):
    browser = signed_in("marketer")
    for when, then in zip(TRIGGERS, [*ACTIONS, "send_template"] * 2, strict=False):
        page = browser.post(f"{RULES}new/", form(when, then) | {"try": "1"}, headers=REDRAW).text
        assert f'value="{when}" selected' in page
        assert f'value="{then}" selected' in page
    for key, recipe in RECIPES.items():
        assert f'value="{recipe.name}"' in browser.get(f"{RULES}new/?from={key}").text
    assert "sequences/ready-made/win_back/" in browser.get(RULES).text
    assert not Rule.objects.exists()


def test_a_marketer_mends_a_refused_rule_tries_it_and_saves_it(rules, signed_in):
    browser = signed_in("marketer")
    rules.shop.contact(1, name="<b>Mira</b>", tags=["VIP"])
    rules.write(1, "Price?")
    rules.write(2, "price")
    condition = {"n.1.subject": "tag:", "n.1.drawn_for": "tag:", "n.1.op": "has", "n.1.kind": "tag", "n.1.value": "VIP"}
    entered = form(when__keywords="price, cost", then0__text="Hi {{frist_name}}", skips_frequency_cap="on") | condition

    refused = browser.post(f"{RULES}new/", entered).text
    assert "no field called “frist_name”" in refused
    assert 'value="price, cost"' in refused

    entered["then0-text"] = "Hi {{first_name}}"
    tried = browser.post(f"{RULES}new/", entered | {"try": "1"}, headers=REDRAW).text
    assert "It would touch 1 person" in tried
    assert "1 would not meet its conditions" in tried
    assert "Hi &lt;b&gt;Mira&lt;/b&gt;" in tried
    assert not any(model.objects.exists() for model in (Rule, Firing, Delivery))

    address = browser.post(f"{RULES}new/", entered).url
    rule = Rule.objects.get()
    assert (rule.when["keywords"], rule.is_on, rule.skips_frequency_cap) == (["price", "cost"], True, False)
    rules.write(1, "what does it cost")
    page = browser.get(address, {"phone": phone(1)}).text
    assert "someone writes “price” or “cost”" in page
    assert "It has more than the keyword" in page


def test_the_page_asks_to_confirm_a_backfill_by_its_count(rules, api, signed_in):
    address = f"{RULES}{rules.add({'type': 'event', 'name': 'joined'}, tag('New'))}/"
    for person in (1, 2):
        api.ok("POST", "events/", {"name": "joined", "phone": phone(person), "is_backfill": True})
    handle_due_events()
    browser = signed_in("marketer")
    browser.post(f"{address}edit/", form("event", "tag", when__name="Joined", then0__tag="Member"))
    assert "Run it for 2" in browser.get(address).text
    browser.post(f"{address}confirm/", {"count": 2})
    handle_due_events()
    assert browser.get(address).text.count("Added the tag “Member”") == 2


def test_the_studio_can_point_a_rule_to_another_template(rules, shop, actor):
    rules.add({"type": "order"}, rules.template("order_update", **{"1": NAME, "2": from_event("total")}))
    (use,) = uses_of(shop.template("order_update"))
    use.repoint(shop.template("weekly_offer"), actor)
    assert Rule.objects.get().then[0]["variables"] == {"1": NAME}
    assert not uses_of(shop.template("order_update"))


@pytest.mark.parametrize(
    ("when", "then", "field"),
    [
        ({"type": "nothing"}, tag("A"), "when.type"),
        (keyword(), tag("A"), "when.keywords"),
        (keyword("a", anywere=True), tag("A"), "when.anywere"),
        ({"type": "date", "field": "Birthday"}, tag("A"), "when.field"),
        (keyword("a"), {"type": "send"}, "then.0.text"),
        (keyword("a"), say("Hi", channel="999999"), "then.0.channel"),
        (keyword("a"), say("{{event.total}}"), "then.0.text"),
        (keyword("a"), say("Hi", buttons=["Yes", "yes"]), "then.0.buttons"),
        (keyword("a"), "tag", "then.0.type"),
    ],
)
def test_a_rule_that_cannot_work_is_refused_by_the_part_at_fault(api, when, then, field):
    answer = api.call("POST", "rules/", {"name": "A rule", "when": when, "then": [then]})
    assert (answer.status_code, list(answer.json()["error"]["fields"])) == (400, [field])


def test_a_long_log_still_offers_the_exact_count_to_confirm(rules, api, signed_in, monkeypatch):
    monkeypatch.setattr(slow_counts, "COUNTED_LIVE", 0)
    rule, browser = rules.add({"type": "event", "name": "joined"}, tag("New")), signed_in("marketer")
    for person in (1, 2):
        api.ok("POST", "events/", {"name": "joined", "phone": phone(person), "is_backfill": True})
        handle_due_events()
        assert f"Run it for {person}" in browser.get(f"{RULES}{rule}/").text
    assert api.ok("POST", f"rules/{rule}/confirm/", {"count": 2})["counts"]["unconfirmed"] == 0


def test_trying_a_rule_does_not_keep_its_file_for_good(rules):
    picture = stored()
    draft_rule(when=keyword("new"), then=[rules.template("lookbook", **{"header.1": picture.reference, "1": NAME})])
    picture.refresh_from_db()
    assert not picture.is_named


def test_a_rule_prefers_a_connected_number_to_the_one_that_they_last_wrote_to(rules, sandbox, client, actor, signed_in):
    person = rules.shop.contact(1)
    rules.write(1, "Hello")
    newer = Shop(sandbox, client).channel
    disconnect_channel(rules.shop.channel, actor)
    assert channel_for({}, person.pk, {}) == newer
    editor = signed_in("marketer").get(f"{RULES}new/?from=order_confirmation").context["editor"]
    assert editor.then[0].message.channel == newer


def test_news_of_an_order_starts_from_a_utility_template_and_a_reminder_from_a_marketing_one(shop, signed_in):
    browser = signed_in("marketer")

    def suggested(key):
        return browser.get(f"{RULES}new/?from={key}").context["editor"].then[0].message.chosen_template

    for key in ("order_confirmation", "cash_on_delivery", "shipping_update"):
        assert suggested(key).name == "order_update"
    assert suggested("cart_reminder").is_marketing
