from django.urls import reverse

from crm.whatsapp.disconnecting import disconnect_channel
from crm.workspaces.tenancy import in_workspace
from tests.campaigns.studio.writing import BODY, draft_of
from tests.crm.media.examples import stored


def test_a_template_is_written_rejected_mended_translated_and_deleted(shop, api):
    given = {"channel": str(shop.channel.pk), "name": "shipped", "category": "UTILITY", "body": BODY + " Shop now!"}
    draft = api.ok("POST", "template-drafts/", given)
    assert draft["review"]["promotional_words"] == ["Shop now"]
    assert [problem["field"] for problem in draft["review"]["problems"]] == ["examples", "examples"]
    route = f"template-drafts/{draft['id']}/"
    assert api.call("POST", route + "submit/").status_code == 400
    api.ok("PATCH", route, {"examples": {"1": "Mira", "2": "1042"}})
    template = f"templates/{api.ok('POST', route + 'submit/')['id']}/"

    shop.reject("shipped", "PROMOTIONAL")
    assert "found a promotion" in api.ok("GET", template)["rejection"]["reason"]
    route = f"template-drafts/{api.ok('POST', template + 'edit/')['id']}/"
    api.ok("PATCH", route, {"body": BODY})
    assert api.ok("POST", route + "submit/")["status"] == "PENDING"
    shop.approve("shipped")
    assert api.ok("GET", template + "content-check/")["promotional_words"] == []
    assert api.ok("GET", template + "usage/")["edits_left"] == 10
    assert api.ok("POST", template + "add-language/", {"language": "hi"})["definition"]["name"] == "shipped"
    api.ok("DELETE", template)
    assert api.ok("GET", template)["status"] == "DELETED"


def test_a_draft_starts_from_a_starter_and_cannot_use_another_workspaces_file(shop, api, other_workspace):
    with in_workspace(other_workspace):
        theirs = stored(name="secret.png")
    starter = api.ok("GET", "template-starters/?language=hi")[0]
    given = {"channel": str(shop.channel.pk), "starter": starter["name"], "language": "hi"}
    assert api.call("POST", "template-drafts/", given | {"header_file": str(theirs.pk)}).status_code == 400
    draft = api.ok("POST", "template-drafts/", given)
    assert draft["definition"]["body"].startswith("नमस्ते")
    route = f"template-drafts/{draft['id']}/"
    assert api.call("PATCH", route, {"cards": [{"file": str(theirs.pk)}]}).status_code == 400


def test_a_draft_outlives_its_number_but_cannot_be_submitted(shop, api, actor, signed_in):
    draft = draft_of(shop)
    disconnect_channel(shop.channel, actor)
    assert "left our workshop" in signed_in("marketer").get(reverse("studio:draft", args=["shop", draft.pk])).text
    assert api.ok("GET", f"template-drafts/{draft.pk}/")["review"]["problems"] == []
    assert api.ok("GET", f"templates/{shop.template().pk}/content-check/")["advice"]
    assert "no connected number" in api.call("POST", f"template-drafts/{draft.pk}/submit/").text
    draft.refresh_from_db()
    assert draft.submitting_at is None
