"""Submitting, reviewing, editing and deleting templates."""

from tests.crm.media.examples import PNG, carousel
from tests.crm.sandbox.harness import DAY, body, button, changes_in, code_of, template, text

BODY = {"type": "BODY", "text": "Your parcel has left."}


def create(cloud, *components, name="parcel", category="UTILITY", **extra):
    request = {"name": name, "language": "en_US", "category": category, "components": components or [BODY]} | extra
    return cloud.call("POST", f"{cloud.number.waba_id}/message_templates", json=request).json()


def news(cloud):
    return [change["value"] for change in changes_in(cloud.sandbox.take_webhooks())]


def words(text, *examples):
    return {"type": "BODY", "text": text, "example": {"body_text": [list(examples)]}}


def buttons(*kinds):
    return {
        "type": "BUTTONS",
        "buttons": [{"type": kind, "text": f"B{at}", "url": "https://a.example"} for at, kind in enumerate(kinds)],
    }


def picture(cloud):
    about = {"file_name": "a.png", "file_length": len(PNG), "file_type": "image/png"}
    session = cloud.call("POST", f"{cloud.number.app_id}/uploads", params=about).json()["id"]

    def send(offset, part):
        headers = {"Authorization": f"OAuth {cloud.number.access_token}", "file_offset": str(offset)}
        return cloud.http.post(f"/{session}", content=part, headers=headers)

    assert "h" not in send(0, PNG[:10]).json()
    assert code_of(send(0, PNG[10:])) == 100
    offset = cloud.call("GET", f"/{session}").json()["file_offset"]
    return {"type": "HEADER", "format": "IMAGE", "example": {"header_handle": [send(offset, PNG[offset:]).json()["h"]]}}


def test_a_badly_formed_template_is_refused_with_its_cause(cloud):
    image = {"type": "HEADER", "format": "IMAGE"}
    for components, subcode, cause in [
        ([words("{{1}}, your parcel has left.", "Mira")], 2388299, "start or end"),
        ([words("Hi {{1}}, parcel {{3}} has left.", "Mira", "7")], 2388072, "in sequence"),
        ([words("Hi {{name}}, it has left.", "Mira")], 2388072, "in sequence"),
        ([words("Hi {{1}}, it has left.")], 2388043, "one example"),
        ([words("A {{1}} {{2}} {{3}} b", "1", "2", "3")], 2388293, "too many variables"),
        ([words("x" * 1025)], 2388040, "1024"),
        ([BODY, {"type": "FOOTER", "text": "Bye {{1}}"}], 2388073, "footer"),
        ([BODY, {"type": "HEADER", "format": "TEXT", "text": "*Hi*"}], 2388047, "asterisks"),
        ([BODY, image], 2388043, "needs an example"),
        ([BODY, image | {"example": {"header_handle": ["7001"]}}], None, "handle"),
        ([BODY, picture(cloud) | {"format": "VIDEO"}], None, "uploaded video"),
        ([BODY, buttons("URL", "URL", "URL")], None, "2 of type URL"),
        ([BODY, buttons("QUICK_REPLY", "URL", "QUICK_REPLY")], None, "grouped"),
        ([BODY, BODY], None, "repeated"),
        ([BODY, carousel()[1]], None, "marketing"),
    ]:
        error = create(cloud, *components)["error"]
        assert (error["code"], error.get("error_subcode")) == (100, subcode)
        assert cause in error["error_user_msg"]
    assert "small letters" in create(cloud, name="Parcel")["error"]["error_user_msg"]
    assert ("parcel", "en_US") not in cloud.number.account.templates


def test_a_template_waits_for_its_review_and_is_edited_and_deleted_within_metas_limits(cloud):
    made = create(cloud)

    def edit(**changes):
        return code_of(cloud.call("POST", made["id"], json={"components": [BODY]} | changes))

    assert (made["status"], code_of(cloud.send(template("parcel"))), edit()) == ("PENDING", 132001, 100)
    assert create(cloud)["error"]["error_subcode"] == 2388024
    cloud.number.reject("parcel", "PROMOTIONAL", "It sells.")
    assert [(each["reason"], each["rejection_info"]["reason"]) for each in news(cloud)] == [
        ("PROMOTIONAL", "It sells.")
    ]
    assert (
        cloud.call("GET", made["id"], params={"fields": "rejected_reason"}).json()["rejected_reason"] == "PROMOTIONAL"
    )

    for changes, code in [({}, None), ({"category": "MARKETING"}, 100), ({}, None), ({}, 100)]:
        assert edit(**changes) == code
        cloud.number.approve("parcel")
    assert cloud.outcome(template("parcel")) == "delivered"

    cloud.number.set_template_quality("parcel", "RED")
    cloud.number.set_template_status("parcel", "PAUSED")
    cloud.call("POST", f"{made['id']}/unpause")
    create(cloud, language="hi")
    cloud.call("DELETE", f"{cloud.number.waba_id}/message_templates", params={"name": "parcel", "hsm_id": made["id"]})
    said = [each.get("event") or each["new_quality_score"] for each in news(cloud)]
    assert said == ["RED", "PAUSED", "REINSTATED", "PENDING_DELETION"]
    assert [each.language for each in cloud.number.account.templates_named("parcel")] == ["hi"]
    assert create(cloud)["error"]["error_subcode"] == 2388023
    cloud.now += 30 * DAY
    assert create(cloud)["id"] != made["id"]


def test_the_automatic_review_approves_recategorises_and_rejects_after_its_wait(cloud):
    cloud.sandbox.review_seconds = 5
    create(cloud)
    create(cloud, words("Your parcel has left. Take 10% off the next."), name="tempting")
    create(cloud, words("Reply with your PIN to go on."), name="prying")
    assert news(cloud) == []
    cloud.now += 5
    said = [(each["message_template_name"], each.get("event") or each["new_category"]) for each in news(cloud)]
    assert said == [("parcel", "APPROVED"), ("tempting", "MARKETING"), ("tempting", "APPROVED"), ("prying", "REJECTED")]


def test_a_carousel_needs_every_card_and_a_code_goes_in_twice(cloud):
    cards = {"type": "CAROUSEL", "cards": [{"components": [picture(cloud), buttons("QUICK_REPLY")]}] * 2}
    create(cloud, BODY, cards, name="cards", category="MARKETING")
    otp = {"type": "BUTTONS", "buttons": [{"type": "OTP", "otp_type": "COPY_CODE"}]}
    create(cloud, {"type": "BODY"}, otp, name="code", category="AUTHENTICATION")
    cloud.number.approve("cards")
    cloud.number.approve("code")

    header = {"type": "header", "parameters": [{"type": "image", "image": {"link": "https://a.example/a.png"}}]}
    sent = [{"card_index": index, "components": [header]} for index in range(2)]
    assert cloud.outcome(template("cards", {"type": "carousel", "cards": sent})) == "delivered"
    assert code_of(cloud.send(template("cards", {"type": "carousel", "cards": sent[:1]}))) == 132012
    assert cloud.outcome(template("code", body(text("4938")), button(0, "url", text("4938")))) == "delivered"
    assert code_of(cloud.send(template("code", body(text("4938"))))) == 131008
