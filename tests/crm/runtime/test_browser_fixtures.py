import asyncio

import pytest

from crm.workspaces.models import Workspace

ADDRESS = "http://127.0.0.1/page"


def test_a_page_reports_each_kind_of_problem_while_the_database_stays_usable(page, page_problems, db):
    # The page is answered inside the browser, and the outside request is stopped there.
    body = "<p style='color: red'><img src='http://outside.invalid/a.png'><script>missing()</script>"
    headers = {"Content-Type": "text/html", "Content-Security-Policy": "style-src 'self'"}
    page.route(ADDRESS, lambda route: route.fulfill(status=404, body=body, headers=headers))

    page.goto(ADDRESS)

    report = "\n".join(page_problems)
    page_problems.clear()
    assert "Content Security Policy" in report
    assert "Outside request: http://outside.invalid/a.png" in report
    assert "Script error: missing is not defined" in report
    assert "404" not in report
    assert Workspace.objects.count() == 0


@pytest.mark.django_db
def test_no_event_loop_is_left_running_for_later_tests():
    assert asyncio.run(asyncio.sleep(0, "ran")) == "ran"
    assert Workspace.objects.count() == 0
