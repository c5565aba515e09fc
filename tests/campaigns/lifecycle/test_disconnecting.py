from crm.whatsapp.holds import SPAM, hold_channel
from crm.whatsapp.models import Channel
from crm.whatsapp.subscription import webhook_url
from tests.conftest import ApiClient
from tests.shop import phone, text_from


def credentials(shop):
    return {name: getattr(shop.number, name) for name in ("phone_number_id", "waba_id", "access_token", "app_secret")}


def test_a_disconnected_number_sends_and_hears_nothing_until_it_is_connected_again(shop, api, signed_in):
    route, draft = f"channels/{shop.channel.pk}/", shop.draft()
    shop.number.override_url = webhook_url(shop.channel)
    shop.message(1, "order_update")
    assert api.ok("POST", f"{route}disconnect/")["disconnected_at"]

    shop.work()
    assert (shop.sent_to, shop.channel.access_token, bool(shop.number.override_url)) == ([], "", False)
    assert shop.post({"entry": [shop.entry(messages=[text_from(1, "Hello")])]}).status_code == 403
    message = {"channel": str(shop.channel.pk), "to": phone(1), "text": "Hello"}
    for refused, body in [
        (f"{route}resume/", None),
        (f"{route}sync/", None),
        (f"{route}credentials/", {"access_token": shop.number.access_token}),
        (f"campaigns/{draft.pk}/launch/", None),
        ("messages/", message),
    ]:
        answer = api.call("POST", refused, body)
        assert (answer.status_code, "disconnected" in answer.text) == (400, True), refused
    assert "Connect it again" in signed_in().get(f"/w/shop/numbers/{shop.channel.pk}/").text

    assert api.ok("POST", "channels/", credentials(shop))["id"] == str(shop.channel.pk)
    shop.work()
    assert len(shop.sent_to) == 1


def test_disconnecting_does_not_lift_a_spam_restriction(shop, api):
    hold_channel(shop.channel, SPAM)
    api.ok("POST", f"channels/{shop.channel.pk}/disconnect/")
    again = api.ok("POST", "channels/", credentials(shop))
    assert (again["sending"], again["hold_code"]) == ("held", SPAM)


def test_a_disconnected_number_can_move_to_another_workspace_which_alone_hears_it(shop, api, other_workspace):
    shop.number.override_url = "https://another-tool.example/"
    api.ok("POST", f"channels/{shop.channel.pk}/disconnect/")
    assert shop.number.override_url == "https://another-tool.example/"
    rival = ApiClient(other_workspace)
    rival.ok("POST", "channels/", credentials(shop))

    shop.tell(messages=[text_from(1, "Hello")])
    assert [len(each.ok("GET", "contacts/")["results"]) for each in (api, rival)] == [0, 1]
    assert "already connected" in api.call("POST", "channels/", credentials(shop)).text
    assert Channel.objects.get().disconnected_at
