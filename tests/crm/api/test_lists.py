import pytest
from rest_framework import mixins, serializers
from rest_framework.exceptions import ValidationError
from rest_framework.routers import SimpleRouter

from crm.api.fields import IdField
from crm.api.views import WorkspaceViewSet
from crm.workspaces.models import AuditEntry


class EntrySerializer(serializers.Serializer):
    summary = serializers.CharField()


class Entries(mixins.ListModelMixin, mixins.RetrieveModelMixin, WorkspaceViewSet):
    serializer_class = EntrySerializer

    def get_queryset(self):
        return AuditEntry.objects.all()


router = SimpleRouter()
router.register("api/v1/entries", Entries, basename="entries")
urlpatterns = router.urls

pytestmark = pytest.mark.urls(__name__)


def fill(workspace, count):
    return AuditEntry.unscoped.bulk_create(AuditEntry(workspace=workspace, summary=n) for n in range(count))


def test_following_next_gives_each_row_once_while_rows_arrive(api, workspace, other_workspace):
    fill(workspace, 5)
    fill(other_workspace, 5)
    seen, url = [], "/api/v1/entries/?page_size=2"
    while url:
        page = api.get(url).json()
        assert page.keys() == {"results", "next"}
        seen, url = seen + [row["summary"] for row in page["results"]], page["next"]
        fill(workspace, 1)
    assert seen == ["4", "3", "2", "1", "0"]


@pytest.mark.parametrize(("query", "size"), [("", 100), ("?page_size=9999", 500)])
def test_a_page_has_a_bounded_size(api, workspace, query, size):
    fill(workspace, 501)
    assert len(api.ok("GET", f"entries/{query}")["results"]) == size


@pytest.mark.parametrize("cursor", ["!!!x", "cD1hYmM="])
def test_a_cursor_that_we_did_not_make_is_refused(api, cursor):
    assert api.call("GET", f"entries/?cursor={cursor}").status_code == 404


def test_another_workspaces_id_is_unknown_in_a_path_and_in_a_body(api, workspace, other_workspace):
    [ours], [theirs] = fill(workspace, 1), fill(other_workspace, 1)
    assert [api.call("GET", f"entries/{row.pk}/").status_code for row in (ours, theirs)] == [200, 404]
    assert IdField(AuditEntry).to_internal_value(str(ours.pk)) == ours
    for unknown in [theirs.pk, "abc", "9" * 30, "٣", {}]:
        with pytest.raises(ValidationError, match="has no audit entry"):
            IdField(AuditEntry).to_internal_value(unknown)
