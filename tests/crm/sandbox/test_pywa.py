"""An independent client must find the sandbox to be the Cloud API."""

import httpx
import pytest
from pywa import WhatsApp, errors
from pywa.types import Pagination
from pywa.types.templates import BodyText, TemplateLanguage, URLButton

from tests.crm.sandbox.harness import MIRA

ENGLISH = TemplateLanguage.ENGLISH_US


@pytest.fixture
def pywa(cloud):
    def refuse_other_hosts(request):
        assert (request.url.host, request.url.port) == ("127.0.0.1", cloud.server.port)

    number = cloud.number
    with httpx.Client(trust_env=False, event_hooks={"request": [refuse_other_hosts]}) as session:
        client = WhatsApp(
            phone_id=number.phone_number_id,
            waba_id=number.waba_id,
            token=number.access_token,
            app_secret=number.app_secret,
            session=session,
            server=None,
            verify_token="secret",
        )
        # pywa aims its session at Meta as it is constructed.
        session.base_url = cloud.server.url
        yield client


def test_pywa_reads_the_number_and_its_account(cloud, pywa):
    number = pywa.get_business_phone_number()
    assert (number.verified_name, number.whatsapp_business_manager_messaging_limit) == ("Sample Shop", "TIER_10K")
    assert pywa.get_business_account().owner_business_info.id == cloud.number.portfolio_id


def test_pywa_understands_every_template_on_every_page(cloud, pywa):
    for n in range(30):
        cloud.number.add_template(f"extra_{n}", "UTILITY", [{"type": "BODY", "text": "Hello."}])

    # By cursor, as pywa 4.5.0's own next() raises TypeError for templates.
    after = cloud.call("GET", f"{cloud.number.waba_id}/message_templates").json()["paging"]["cursors"]["after"]
    templates = [*pywa.get_templates(), *pywa.get_templates(pagination=Pagination(after=after))]

    assert len({template.name for template in templates}) == 38
    assert [part for template in templates for part in template.components if isinstance(part, dict)] == []


def test_pywa_sends_a_template_and_a_text(cloud, pywa):
    params = [BodyText.params(first_name="Mira", discount="20%"), URLButton.params(url_variable="diwali", index=0)]
    cloud.number.receive_text(MIRA, "Hi")

    sale = pywa.send_template(to=MIRA, name="festive_sale", language=ENGLISH, params=params, tracker="dlv_42")
    reply = pywa.send_message(to=MIRA, text="Hello")

    assert [(sent.wamid, sent.callback_data) for sent in cloud.number.messages] == [
        (sale.id, "dlv_42"),
        (reply.id, None),
    ]


def test_pywa_recognises_a_refusal(pywa):
    with pytest.raises(errors.TemplateParamCountMismatch):
        pywa.send_template(to=MIRA, name="order_update", language=ENGLISH, params=[BodyText.params("Mira")])


def test_pywa_verifies_and_parses_the_webhooks(cloud, pywa):
    """All but `failed`: Meta documents it without `contacts`, which pywa 4.5.0 requires."""
    seen = []
    for on in (
        pywa.on_message,
        pywa.on_message_status,
        pywa.on_callback_button,
        pywa.on_user_marketing_preferences,
        pywa.on_template_status_update,
        pywa.on_template_category_update,
    ):
        on()(lambda _, update: seen.append(update))
    number = cloud.number
    cloud.sandbox.shape_webhooks(batch_size=1)  # pywa reads only the first update in a webhook

    cloud.send()
    number.receive_text(MIRA, "Olá")
    number.receive_text("+919800000002", "Hi", user_id_only=True)
    number.tap_button(MIRA, "Stop offers", number.messages[0].wamid)
    number.set_preference(MIRA, "stop")
    number.set_template_status("weekly_offer", "PAUSED")
    number.recategorise("order_update", "MARKETING")
    for webhook in cloud.sandbox.take_webhooks():
        assert pywa.webhook_update_validator(webhook.body, webhook.signature) is None
        pywa.webhook_update_handler(webhook.body)

    sent, delivered, message, nameless, tap, preference, paused, recategorised = seen
    assert (sent.status, delivered.status) == ("sent", "delivered")
    assert (message.text, nameless.from_user.wa_id, tap.title, preference.value) == ("Olá", None, "Stop offers", "stop")
    assert (paused.new_status, recategorised.new_category) == ("PAUSED", "MARKETING")
