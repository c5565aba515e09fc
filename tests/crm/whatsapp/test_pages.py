import logging

from django.urls import reverse
from django.utils import timezone

from crm.whatsapp.connecting import connect_channel
from crm.whatsapp.holds import hold_channel
from crm.whatsapp.models import Channel
from crm.whatsapp.syncing import sync_channel


def url(name, *arguments):
    return reverse(f"whatsapp:{name}", args=["shop", *arguments])


def test_no_page_or_log_holds_a_secret_from_connecting_to_replacing_the_token(signed_in, at_meta, caplog):
    caplog.set_level(logging.DEBUG)
    admin, secrets = signed_in("admin"), [at_meta.access_token, at_meta.app_secret]
    refused = admin.post(url("connect"), at_meta.credentials() | {"waba_id": "1"})
    assert "Check the WhatsApp Business Account ID" in refused.text and at_meta.phone_number_id in refused.text
    pages = [refused, admin.post(url("connect"), at_meta.credentials(), follow=True)]
    pk = Channel.objects.get().pk
    secrets += [Channel.objects.get().encrypted_access_token, at_meta.renew_token()]
    pages += [
        admin.post(url("sync", pk), follow=True),
        admin.post(url("credentials", pk), {"access_token": secrets[0]}),
        admin.post(url("credentials", pk), {"access_token": at_meta.access_token}, follow=True),
        admin.get(url("list")),
        admin.get(reverse("admin:whatsapp_channel_changelist")),
        admin.get(reverse("admin:whatsapp_channel_change", args=[pk])),
    ]
    assert {page.status_code for page in pages} == {200}
    assert Channel.objects.get().access_token == at_meta.access_token
    shown = caplog.text + "".join(page.text for page in pages)
    assert [secret for secret in secrets if secret in shown] == []


def test_only_admins_see_the_webhook_address_and_its_token(signed_in, connected):
    admin, marketer = (signed_in(role).get(url("detail", connected.pk)).text for role in ("admin", "marketer"))
    assert connected.webhook_key in admin and connected.verify_token in admin
    assert "Checklist" in marketer and connected.webhook_key not in marketer and connected.verify_token not in marketer


def test_the_page_warns_when_the_real_meta_could_not_reach_the_address(signed_in, connected, settings):
    # Showing the page calls nobody.
    settings.GRAPH_API_URL = "https://graph.invalid/v27.0"
    assert "not a public HTTPS address" in signed_in().get(url("detail", connected.pk)).text
    settings.PUBLIC_URL = "https://crm.example.com"
    assert "not a public HTTPS address" not in signed_in().get(url("detail", connected.pk)).text


def test_an_unregistered_number_shows_metas_words_and_takes_its_pin(signed_in, meta, actor):
    channel = connect_channel(actor, **meta.add_number(registered=False).credentials())
    before = signed_in().get(url("detail", channel.pk)).text
    assert "Needs its PIN" in before and "This phone number cannot send messages." in before
    after = signed_in().post(url("register", channel.pk), {"pin": "123456"}, follow=True).text
    assert "The number is registered." in after and "Cannot send" not in after


def test_the_page_watches_for_the_first_webhook_and_then_stops(signed_in, connected):
    waiting = signed_in("viewer").get(url("webhook_arrival", connected.pk)).text
    assert "No webhook has ever arrived" in waiting and "hx-get" in waiting
    Channel.objects.update(last_webhook_at=timezone.now())
    arrived = signed_in("viewer").get(url("webhook_arrival", connected.pk)).text
    assert "The last webhook arrived" in arrived and "hx-get" not in arrived


def test_subscribing_again_restores_the_address(signed_in, connected, at_meta):
    at_meta.account.subscriptions.clear()
    assert "Meta has taken the webhook address" in signed_in().post(url("subscribe", connected.pk), follow=True).text
    assert connected.webhook_key in at_meta.webhook_url


def test_a_spam_hold_is_explained_and_leads_to_the_recovery(signed_in, connected):
    hold_channel(connected, 131048)
    admin = signed_in("admin")
    held = admin.get(url("detail", connected.pk)).text
    assert "too many people blocked or reported" in held and "Recover this number" in held
    assert "Go to the recovery" in admin.post(url("resume", connected.pk), follow=True).text


def test_templates_are_previewed_as_text_and_filtered(signed_in, connected, at_meta, actor):
    at_meta.add_template("odd_one", "UTILITY", [{"type": "BODY", "text": "<script>alert(1)</script>"}])
    sync_channel(connected, actor)
    viewer = signed_in("viewer")
    everything = viewer.get(url("templates")).text
    assert "Hi Mira, this week" in everything and "&lt;script&gt;alert(1)" in everything
    in_review = viewer.get(url("templates"), {"status": "other", "number": connected.pk}).text
    assert "spring_preview" in in_review and "weekly_offer" not in in_review
    assert "No template matches" in viewer.get(url("templates"), {"name": "zzz", "number": "x"}).text


def test_empty_pages_say_how_to_start(signed_in):
    for name in ("list", "templates"):
        assert url("connect") in signed_in("admin").get(url(name)).text
        assert "Ask an admin" in signed_in("viewer").get(url(name)).text


def test_the_admin_syncs_each_number_although_one_fails(signed_in, connected, at_meta, meta, actor):
    broken = meta.add_number()
    selected = [connect_channel(actor, **broken.credentials()).pk, connected.pk]
    broken.revoke_token()
    at_meta.messaging_limit = "TIER_100K"
    action = {"action": "sync", "_selected_action": selected}
    page = signed_in("admin").post(reverse("admin:whatsapp_channel_changelist"), action, follow=True).text
    assert "Synced 1 number." in page and "code 190" in page and "100,000 people in 24 hours" in page
