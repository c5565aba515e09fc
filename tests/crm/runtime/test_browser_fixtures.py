import asyncio

import pytest

from crm.workspaces.models import Workspace
from tests.environment import CLOSED_PORT

ADDRESS = f"http://127.0.0.1:{CLOSED_PORT}/page"
# Outside by name only: Chromium takes any name under .localhost for this machine.
OUTSIDE = f"http://outside.localhost:{CLOSED_PORT}/a.png"


def test_a_page_reports_each_kind_of_problem_while_the_database_stays_usable(page, page_problems, db):
    # The page is answered inside the browser, and the outside request is stopped there.
    body = f"<p style='color: red'><img src='{OUTSIDE}'><script>missing()</script>"
    headers = {"Content-Type": "text/html", "Content-Security-Policy": "style-src 'self'"}
    page.route(ADDRESS, lambda route: route.fulfill(status=404, body=body, headers=headers))

    page.goto(ADDRESS)

    report = "\n".join(page_problems)
    page_problems.clear()
    assert "Content Security Policy" in report
    assert f"Outside request: {OUTSIDE}" in report
    assert "Script error: missing is not defined" in report
    assert "404" not in report
    assert Workspace.objects.count() == 0


@pytest.mark.django_db
def test_no_event_loop_is_left_running_for_later_tests():
    assert asyncio.run(asyncio.sleep(0, "ran")) == "ran"
    assert Workspace.objects.count() == 0
