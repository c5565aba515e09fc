"""Files, interactive messages, what people send, and the bill."""

from tests.crm.media.examples import PDF, PNG
from tests.crm.sandbox.harness import DAY, FREE_FORM, HELLO, MIRA, code_of


def upload(cloud, content=PNG, mime_type="image/png"):
    form = {"data": {"messaging_product": "whatsapp"}, "files": {"file": ("a", content, mime_type)}}
    return cloud.call("POST", f"{cloud.number.phone_number_id}/media", **form)


def question(*titles):
    buttons = [{"type": "reply", "reply": {"id": f"id-{at}", "title": title}} for at, title in enumerate(titles)]
    return {
        "type": "interactive",
        "interactive": {"type": "button", "body": {"text": "Offers?"}, "action": {"buttons": buttons}},
    }


def test_an_upload_must_fit_its_type_and_serves_one_number_for_thirty_days(cloud):
    bad = [(PNG + bytes(5 * 2**20), "image/png"), (PDF, "image/png"), (b"GIF89a", "image/gif")]
    assert [code_of(upload(cloud, *each)) for each in bad] == [131053, 131053, 100]
    media = {"id": upload(cloud).json()["id"]}
    image = {"type": "image", "image": media}
    cloud.number.receive_text(MIRA, "Hello")

    assert cloud.outcome(image) == "delivered"
    assert code_of(cloud.send({"type": "video", "video": media})) == 131053
    assert code_of(cloud.send(image, number=cloud.sandbox.add_number(waba_id=cloud.number.waba_id))) == 100
    cloud.now += 30 * DAY
    assert code_of(cloud.send(image)) == 100


def test_a_persons_file_is_fetched_with_the_token_for_five_minutes_and_known_for_a_week(cloud):
    cloud.number.handset(MIRA).file(PDF, "application/pdf", caption="My bill", filename="bill.pdf")
    [message] = cloud.take("messages")
    media_id, stranger = message["document"]["id"], cloud.sandbox.add_number()
    address = cloud.call("GET", media_id).json()["url"]

    assert cloud.call("GET", address).content == PDF
    assert cloud.http.get(address).status_code == 403
    assert (code_of(cloud.call("GET", media_id, stranger)), cloud.call("GET", address, stranger).status_code) == (
        100,
        404,
    )
    cloud.now += 300
    assert cloud.call("GET", address).status_code == 404
    cloud.now += 7 * DAY
    assert code_of(cloud.call("GET", media_id)) == 100


def test_people_answer_buttons_and_send_every_other_kind(cloud):
    mira = cloud.number.handset(MIRA)
    mira.text("Hello", referral={"source_id": "42"})
    faulty = [question("A", "B", "C", "D"), question("Yes", "Yes"), question("x" * 21)]
    assert [code_of(cloud.send(each)) for each in faulty] == [131009, 131009, 100]
    asked = cloud.send(question("Yes", "No")).json()["messages"][0]["id"]
    mira.choose(asked, "No")
    mira.react(asked, "👍")
    mira.location(18.5, 73.8)
    mira.contact("Dev Rao", "+919800000002")
    mira.unsupported()

    first, answer, *others = cloud.take("messages")
    assert (first["referral"]["source_id"], first["referral"]["source_type"]) == ("42", "ad")
    assert (answer["interactive"]["button_reply"], answer["context"]["id"]) == ({"id": "id-1", "title": "No"}, asked)
    assert [each["type"] for each in others] == ["reaction", "location", "contacts", "unsupported"]


def test_the_bill_has_only_what_was_delivered_and_not_free(cloud):
    from_ad, capped, brazilian = "+919800000002", "+919800000003", "+5511987654321"
    cloud.sandbox.recipient(capped).behaviour = "capped"
    cloud.number.meter.free_replies_a_month = 1
    cloud.number.receive_text(MIRA, "Hello")
    cloud.number.receive_text(from_ad, "Hello", referral={})
    for to in (MIRA, from_ad, capped, brazilian):
        cloud.send(to=to)
    for content in (HELLO, FREE_FORM, FREE_FORM):
        cloud.send(content)
    assert not cloud.number.bill()

    kinds = {status["pricing"]["type"] for status in cloud.take("statuses") if "pricing" in status}
    assert kinds == {"regular", "free_entry_point", "free_customer_service"}
    charged = [("IN", "marketing"), ("BR", "marketing"), ("IN", "utility"), ("IN", "service")]
    assert cloud.number.bill() == dict.fromkeys(charged, 1)
