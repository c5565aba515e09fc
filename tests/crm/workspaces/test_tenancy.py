import pytest
from django.utils import timezone
from django_scopes import ScopeError, scope

from contacts.models import Contact
from crm.events.models import Alert
from crm.whatsapp.models import Channel
from crm.workspaces.tenancy import current_workspace, in_workspace, reading_workspaces
from deliveries.models import Delivery
from tests.conftest import make_workspace


def alert_in(workspace):
    with in_workspace(workspace):
        return Alert.objects.create(incident=workspace.slug)


def test_a_query_outside_any_workspace_fails(other_workspace):
    alert_in(other_workspace)
    with pytest.raises(ScopeError):
        list(Alert.objects.all())
    with pytest.raises(ScopeError):
        current_workspace()


def test_a_scope_of_none_is_no_scope(workspace):
    with scope(workspace=None), pytest.raises(ScopeError):
        Alert.objects.count()


def test_reads_updates_and_deletes_stay_in_the_workspace(workspace, other_workspace):
    ours, theirs = alert_in(workspace), alert_in(other_workspace)
    assert list(Alert.objects.all()) == [ours]
    assert Alert.objects.update(title="Changed") == 1
    Alert.objects.all().delete()
    assert list(Alert.unscoped.values_list("pk", "title")) == [(theirs.pk, "")]


def test_a_row_cannot_be_made_outside_any_workspace(other_workspace):
    with pytest.raises(ScopeError):
        Alert(workspace=other_workspace).save()


def test_a_row_cannot_be_made_or_saved_in_another_workspace(workspace, other_workspace):
    with pytest.raises(ScopeError, match="belongs to another workspace"):
        Alert.objects.create(workspace=other_workspace)
    with pytest.raises(ScopeError, match="belongs to another workspace"):
        alert_in(other_workspace).save()


@pytest.mark.parametrize(("field", "model"), [("contact", Contact), ("channel", Channel)])
def test_a_row_cannot_point_into_another_workspace(workspace, other_workspace, field, model):
    with pytest.raises(ScopeError, match="points into another workspace"):
        Delivery(**{field: model(pk=1, workspace=other_workspace)}).save()


def test_times_follow_the_workspace(workspace):
    with in_workspace(make_workspace("loja", timezone="America/Sao_Paulo")):
        assert timezone.get_current_timezone_name() == "America/Sao_Paulo"
    assert timezone.get_current_timezone_name() == "Asia/Kolkata"


def test_reading_several_workspaces_sees_only_those_and_saves_nothing(workspace, other_workspace):
    ours, theirs = alert_in(workspace), alert_in(other_workspace)
    alert_in(make_workspace("third"))
    with reading_workspaces([workspace.pk, other_workspace.pk]):
        assert set(Alert.objects.all()) == {ours, theirs}
        with in_workspace(workspace):
            assert list(Alert.objects.all()) == [ours]
        with pytest.raises(ScopeError):
            ours.save()
    with reading_workspaces([]):
        assert not Alert.objects.exists()
