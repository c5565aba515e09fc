import traceback

import pytest

from crm.whatsapp.graph import Graph, GraphError, base_url
from crm.whatsapp.models import Channel
from crm.workspaces.models import Workspace


def test_a_sandbox_channel_calls_only_the_sandbox_and_a_sample_workspace_never_calls_meta(settings):
    real, sample = Workspace(), Workspace(is_sample=True)
    settings.SANDBOX_API_URL = ""
    assert base_url(Channel(workspace=real)) == settings.GRAPH_API_URL
    assert base_url(Channel(workspace=real, is_sandbox=True)) == base_url(Channel(workspace=sample)) == ""
    with pytest.raises(GraphError, match="sandbox is not running"):
        Graph("", "token").get("1")


def test_paging_takes_only_the_cursor_from_the_next_address(stand_in):
    first = {"data": [{"id": "a"}], "paging": {"next": f"{stand_in.url}/elsewhere?access_token=x&after=c1"}}
    stand_in.answers["/1/things"] = lambda path: {"data": [{"id": "b"}]} if "after=c1" in path else first
    assert Graph(stand_in.url, "token").get_all("1", "things") == [{"id": "a"}, {"id": "b"}]
    assert stand_in.requests == ["/1/things?limit=100", "/1/things?limit=100&after=c1"]


def test_a_list_that_goes_round_in_circles_is_an_error_and_not_a_part(stand_in):
    stand_in.answers["/1/things"] = {"data": [{"id": "a"}], "paging": {"next": "more", "cursors": {"after": "same"}}}
    with pytest.raises(GraphError, match="whole list"):
        Graph(stand_in.url, "token").get_all("1", "things")


def test_a_redirect_is_not_followed(stand_in):
    stand_in.answers["/1"] = (302, {}, {"Location": "/2002"})
    with pytest.raises(GraphError, match="HTTP 302"):
        Graph(stand_in.url, "token").get("1")
    assert stand_in.requests == ["/1"]


@pytest.mark.parametrize("meta_id", ["", "me", "1/../2002", "1?x=", "١٢٣", "1\n"])
def test_only_digits_go_into_a_path(stand_in, meta_id):
    with pytest.raises(GraphError, match="digits only"):
        Graph(stand_in.url, "token").get(meta_id)
    assert stand_in.requests == []


def test_a_token_that_meta_quotes_back_is_hidden(stand_in):
    token = "EAA" + "quoted"
    stand_in.answers["/1"] = (401, {"error": {"code": 190, "message": f"Malformed access token {token}"}}, {})
    with pytest.raises(GraphError) as raised:
        Graph(stand_in.url, token).get("1")
    assert raised.value.error.message == "Malformed access token [hidden]"
    assert token not in "".join(traceback.format_exception(raised.value)) + repr(Graph(stand_in.url, token))


def test_an_unreachable_meta_is_said_plainly(settings):
    with pytest.raises(GraphError, match="could not be reached"):
        Graph(settings.GRAPH_API_URL, "token").get("1")
