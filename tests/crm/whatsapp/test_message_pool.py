import time

import pytest

from crm.whatsapp.message_pool import Call, MessagePool


@pytest.mark.parametrize(("booked_behind", "order"), [(0.1, [3, 1, 2]), (0.9, [1, 2, 3])])
def test_a_prompt_call_takes_the_first_moment_of_those_booked_shortly_before(monkeypatch, booked_behind, order):
    left = []

    async def leave(self, call):
        left.append(call.delivery_id)

    monkeypatch.setattr(MessagePool, "_run", leave)
    calls = [Call(number, "", {}, "", is_prompt=number == 3) for number in (1, 2, 3)]
    first = time.monotonic() - 1
    with MessagePool() as pool:
        pool.submit(calls, [first, first + 0.01, first + booked_behind])
    assert left == order
