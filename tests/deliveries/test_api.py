import pytest

from contacts.models import Contact
from deliveries.models import Delivery
from tests.shop import phone


def order_update(shop, **changes):
    template = {"template": "order_update", "language": "en_US", "variables": {"1": "Mira", "2": 2041}}
    return {"channel": str(shop.channel.pk), "to": phone(1), **template} | changes


def sent_components(shop, api, template, variables):
    shop.contact(name="Mira Shah", fields={"City": "Pune\n\tEast"})
    queued = api.ok("POST", "messages/", order_update(shop, template=template, variables=variables))
    shop.work()
    assert api.ok("GET", f"deliveries/{queued['id']}/")["status"] == "delivered"
    return shop.number.messages[0].body["template"].get("components")


def test_a_message_is_answered_before_meta_is_called_and_makes_a_contact(shop, api):
    response = api.call("POST", "messages/", order_update(shop, to="098000 00001"))
    assert (response.status_code, response.json()["status"], shop.number.calls) == (202, "queued", [])
    assert Contact.objects.get().phone == response.json()["phone"] == phone(1)
    shop.work()
    assert api.ok("GET", f"deliveries/{response.json()['id']}/")["status"] == "delivered"


def test_a_suppressed_message_says_why_at_once(shop, api):
    answer = api.ok("POST", "messages/", {"channel": str(shop.channel.pk), "to": phone(1), "text": "Hi"})
    assert (answer["status"], answer["reason_code"], answer["error_code"]) == ("suppressed", "window_closed", None)


def test_an_idempotency_key_sends_once_and_cannot_be_reused_for_another_message(shop, api):
    key = {"Idempotency-Key": "order-2041"}
    first = api.ok("POST", "messages/", order_update(shop), **key)
    shop.work()
    assert api.ok("POST", "messages/", order_update(shop), **key)["id"] == first["id"]
    other = api.call("POST", "messages/", order_update(shop, to=phone(2)), **key)
    assert (other.status_code, other.json()["error"]["code"]) == (400, "idempotency_key_reused")
    shop.work()
    assert (shop.sent_to, Delivery.objects.count()) == ([phone(1)], 1)


def test_the_id_of_an_earlier_attempt_leads_to_the_latest(shop, api, clock):
    shop.sandbox.recipient(phone(1)).fail_with = (130429, 1)
    first = api.ok("POST", "messages/", order_update(shop))
    shop.work()
    clock.shift(60)
    shop.work()
    latest = api.ok("GET", f"deliveries/{first['id']}/")
    assert (latest["status"], latest["attempt"]) == ("delivered", 2)
    assert api.ok("GET", "deliveries/")["results"] == [latest]


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"to": "12"}, "too few digits"),
        ({"template": "nope"}, "no template named"),
        ({"language": "fr"}, "comes in: en_US"),
        ({"text": "Hi"}, "either a template or a text"),
        ({"variables": {"1": "x" * 1025}}, "longer than"),
    ],
)
def test_a_bad_message_is_refused_with_the_cause(shop, api, changes, words):
    response = api.call("POST", "messages/", order_update(shop, **changes))
    assert response.status_code == 400
    assert words in response.json()["error"]["message"]
    assert not Contact.objects.exists()


def test_named_variables_go_with_their_names_and_a_link_button_by_its_index(shop, api):
    variables = {"first_name": {"field": "first_name"}, "discount": {"field": "city"}, "button.0": "diwali"}
    body, button = sent_components(shop, api, "festive_sale", variables)
    assert body["parameters"] == [
        {"type": "text", "parameter_name": "first_name", "text": "Mira"},
        {"type": "text", "parameter_name": "discount", "text": "Pune East"},
    ]
    assert (button["sub_type"], button["index"], button["parameters"][0]["text"]) == ("url", 0, "diwali")


def test_an_image_header_takes_a_link(shop, api):
    header, _ = sent_components(shop, api, "lookbook", {"1": "Mira", "header.1": "https://shop.example/a.jpg"})
    assert header["parameters"] == [{"type": "image", "image": {"link": "https://shop.example/a.jpg"}}]


def test_a_login_code_goes_in_the_body_and_the_button(shop, api):
    components = sent_components(shop, api, "login_code", {"1": "493817"})
    assert [each["parameters"][0]["text"] for each in components] == ["493817"] * 2


def test_a_template_without_variables_has_no_components(shop, api):
    assert sent_components(shop, api, "hello_world", {}) is None


@pytest.mark.parametrize("written", ["%2B6591483627", "+6591483627"])
def test_deliveries_are_found_by_phone_even_with_an_unescaped_plus(shop, api, written):
    shop.message("+6591483627", "order_update"), shop.message("+916591483627", "order_update")
    assert [row["phone"] for row in api.ok("GET", f"deliveries/?phone={written}")["results"]] == ["+6591483627"]
    assert api.ok("GET", f"deliveries/?phone={written}&status=read")["results"] == []
