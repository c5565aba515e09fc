from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from crm.workspaces.tenancy import in_workspace, lock_workspace, lock_workspace_in_turn
from tests.product import wait_until

pytestmark = pytest.mark.django_db(transaction=True)


def waiting():
    with connection.cursor() as cursor:
        cursor.execute("SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND NOT granted")
        return cursor.fetchone()[0]


def order_behind(workspace, holding, **locks):
    """Each asks for its lock, in the order given, while `holding` has the workspace's."""
    order = []

    def work(name, lock):
        with in_workspace(workspace), lock():
            order.append(name)
        connection.close()

    with ThreadPoolExecutor() as pool, holding():
        for name, lock in locks.items():
            before = waiting()
            pool.submit(work, name, lock)
            wait_until(lambda before=before: waiting() > before, f"the {name} to wait")
        # Whoever has the lock may ask again in either way.
        with lock_workspace_in_turn():
            assert order == []
    return order


def test_a_person_waits_behind_one_step_at_most(workspace):
    steps = {"sender": lock_workspace_in_turn, "applier": lock_workspace_in_turn}
    order = order_behind(workspace, lock_workspace_in_turn, **steps, person=lock_workspace)
    assert order == ["person", "sender", "applier"]
    assert order_behind(workspace, lock_workspace, **steps, person=lock_workspace) == ["sender", "person", "applier"]
