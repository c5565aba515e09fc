import pytest
from django.urls import reverse

from campaigns.studio.models import Draft
from crm.media.models import File
from crm.whatsapp.disconnecting import disconnect_channel
from crm.workspaces.audit import PRODUCT
from crm.workspaces.models import ApiKey, Membership
from crm.workspaces.tenancy import in_workspace
from tests.campaigns.studio.writing import approve, at_meta, draft_of
from tests.conftest import ApiClient, make_member
from tests.crm.media.examples import PNG, stored
from tests.shop import Shop


@pytest.fixture
def rival(shop, other_workspace, sandbox, client):
    with in_workspace(other_workspace):
        return Shop(sandbox, client)


def test_a_key_of_each_workspace_copies_a_template_with_its_own_files(shop, rival, api):
    ours = stored()
    template = approve(shop, draft_of(shop, header="image", header_file=str(ours.pk)))
    route, theirs = f"templates/{template.pk}/copy-to-workspace/", ApiClient(rival.workspace)
    assert api.call("POST", route, {"api_key": "made.up", "channel": str(rival.channel.pk)}).status_code == 400
    assert api.call("POST", route, {"api_key": theirs.key, "channel": str(shop.channel.pk)}).status_code == 400
    _, reads = ApiKey.objects.create_key(name="reads", workspace=rival.workspace, scopes=["campaigns:read"])
    assert "campaigns:write" in api.call("POST", route, {"api_key": reads}).text
    assert not Draft.unscoped.exists()

    draft = api.ok("POST", route, {"api_key": theirs.key})
    copy = File.unscoped.get(pk=draft["definition"]["header_file"])
    with copy.content.open() as content:
        assert (copy.workspace, content.read()) == (rival.workspace, PNG)
    assert api.call("GET", f"template-drafts/{draft['id']}/").status_code == 404
    theirs.ok("POST", f"template-drafts/{draft['id']}/submit/")
    assert at_meta(rival).component("BODY") == at_meta(shop).component("BODY")


def test_a_person_copies_only_to_a_workspace_where_they_may_write(shop, rival, signed_in):
    marketer, args = signed_in("marketer"), ["shop", shop.template().pk]
    with in_workspace(rival.workspace):
        membership = Membership.objects.create(user=make_member(shop.workspace, "marketer"), role="viewer")
    address, form = reverse("studio:start_from", args=args), {"as": "copy", "number": rival.channel.pk}
    page = marketer.post(address, form, follow=True).text
    assert "cannot write templates for that number" in page
    assert "Use it elsewhere" not in page
    Membership.unscoped.filter(pk=membership.pk).update(role="marketer")
    opened, draft = marketer.post(address, form).url, Draft.unscoped.get()
    assert (opened, str(draft)) == (reverse("studio:draft", args=["rival", draft.pk]), "weekly_offer_v2")


def test_nothing_is_copied_to_a_disconnected_number(shop, rival, api):
    with in_workspace(rival.workspace):
        disconnect_channel(rival.channel, PRODUCT)
    route = f"templates/{shop.template().pk}/copy-to-workspace/"
    assert "no such number" in api.call("POST", route, {"api_key": ApiClient(rival.workspace).key}).text
    assert not Draft.unscoped.exists()
