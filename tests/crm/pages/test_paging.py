import pytest

from crm.pages.paging import paginate
from crm.workspaces.models import AuditEntry


@pytest.fixture
def page_at(rf, workspace):
    AuditEntry.objects.bulk_create(AuditEntry(workspace=workspace, summary=letter) for letter in "dbfaec")
    return lambda query, *order, size=2: paginate(rf.get(f"/{query}"), AuditEntry.objects.order_by(*order), size)


def letters(page):
    return "".join(entry.summary for entry in page)


@pytest.mark.parametrize(
    ("order", "expected"),
    [((), ["ce", "af", "bd"]), (("id",), ["db", "fa", "ec"]), (("summary",), ["ab", "cd", "ef"])],
)
def test_next_and_previous_walk_the_same_pages(page_at, order, expected):
    forwards = [page_at("", *order)]
    while forwards[-1].next_url:
        forwards.append(page_at(forwards[-1].next_url, *order))
    backwards = forwards[-1:]
    while backwards[-1].previous_url:
        backwards.append(page_at(backwards[-1].previous_url, *order))
    assert [letters(page) for page in forwards] == expected
    assert [letters(page) for page in backwards] == expected[::-1]


def test_a_page_takes_one_query_and_its_links_keep_the_filters(page_at, django_assert_num_queries):
    with django_assert_num_queries(1):
        assert page_at("?status=failed").next_url.startswith("?status=failed&after=")


@pytest.mark.parametrize("query", ["?after=x", "?before=-1", f"?after={'9' * 40}", "?after=1", "?after=²"])
def test_a_position_that_leads_nowhere_gives_the_first_page(page_at, query):
    assert letters(page_at(query)) == "ce"
