import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import OperationalError

from crm.batching import Batcher
from tests.product import wait_until


def crowd(work, jobs):
    """The jobs wait together behind a first one. Returns their futures and the batches that were tried."""
    batches, all_waiting = [], threading.Event()

    def recorded(batch):
        batches.append(sorted(batch))
        all_waiting.wait()
        return batch if batch == ["first"] else work(batch)

    batcher = Batcher(recorded)
    with ThreadPoolExecutor(len(jobs) + 1) as threads:
        threads.submit(batcher.do, "first")
        wait_until(lambda: batches, "the first job")
        futures = [threads.submit(batcher.do, job) for job in jobs]
        wait_until(lambda: batcher._tickets.qsize() == len(jobs), "the others to queue")
        all_waiting.set()
    return futures, batches[1:]


def test_those_who_wait_together_are_served_at_once_and_each_gets_their_own_result():
    futures, batches = crowd(lambda jobs: [job * 10 for job in jobs], [1, 2, 3])
    assert ([future.result() for future in futures], batches) == ([10, 20, 30], [[1, 2, 3]])


def test_a_faulty_job_fails_alone():
    (first, faulty, last), _ = crowd(lambda jobs: [6 // job for job in jobs], [1, 0, 3])
    assert (first.result(), last.result()) == (6, 2)
    with pytest.raises(ZeroDivisionError):
        faulty.result()


def test_the_databases_trouble_fails_the_whole_batch_at_one_try():
    def down(jobs):
        raise OperationalError

    futures, batches = crowd(down, [1, 2])
    assert ([type(future.exception()) for future in futures], batches) == ([OperationalError] * 2, [[1, 2]])
