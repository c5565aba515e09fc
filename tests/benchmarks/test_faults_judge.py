"""The judge of the fault run must find each kind of fault, or its silence would mean nothing."""

import pytest

from benchmarks.faults.judge import Blow, Delivery, Evidence, Taken, doubt_by_blow, judge

READ, CAPPED, SILENT, NEVER_LEFT, STOPPED, REFUSED = KEYS = [(f"+9198000{n:05}", "weekly_offer") for n in range(6)]
UPDATE = (STOPPED[0], "order_update")


@pytest.fixture
def evidence():
    """A run in which every promise was kept."""
    return Evidence(
        blows=[Blow("The kill", most_in_doubt=2, ended_at=20), Blow("The outage", most_in_doubt=1, ended_at=40)],
        audience=6,
        promised={*KEYS, UPDATE},
        stops={STOPPED[0]: 15},
        repliers={READ[0]},
        unacknowledged=0,
        taken=[
            Taken(READ, 39, "read"),
            Taken(CAPPED, 10, "failed", 131049),
            Taken(SILENT, 19, "accepted"),
            Taken(UPDATE, 30, "delivered"),
        ],
        refused={(REFUSED, 131016)},
        deliveries=[
            Delivery(READ, "read", claimed_at=39, answer_lost=True),
            Delivery(CAPPED, "failed", 131049),
            Delivery(SILENT, "unknown", claimed_at=19),
            Delivery(NEVER_LEFT, "unknown", claimed_at=19),
            Delivery(STOPPED, "suppressed"),
            Delivery(REFUSED, "failed", 131016),
            Delivery(UPDATE, "delivered", in_campaign=False),
        ],
        campaign={
            "status": "done",
            "counts": {"total": 6, "queued": 0, "read": 1, "failed": 2, "unknown": 2, "suppressed": 1},
            "outcomes": {"received": 1, "capped": 1, "failed": 1, "left_out": 1, "pending": 2},
        },
        opted_out={STOPPED[0]},
        unread={READ[0]: 1},
    )


def change(evidence, key, **values):
    [delivery] = [each for each in evidence.deliveries if each.key == key]
    vars(delivery).update(values)


FAULTS = {
    "Meta took weekly_offer to +919800000000 2 times": lambda run: run.taken.append(Taken(READ, 50, "read")),
    "has 2 deliveries of order_update": lambda run: run.deliveries.append(run.deliveries[-1]),
    "no delivery of hello_world": lambda run: run.promised.add((READ[0], "hello_world")),
    "no delivery of the text": lambda run: run.taken.append(Taken((READ[0], None), 50, "sent")),
    "never acknowledged": lambda run: vars(run).update(unacknowledged=1),
    "is delivered (None), but read": lambda run: change(run, READ, status="delivered"),
    "is unknown (None), but read": lambda run: change(run, READ, status="unknown"),
    "is failed (131026), but failed (131049)": lambda run: change(run, CAPPED, error_code=131026),
    "is failed (None), but accepted": lambda run: change(run, SILENT, status="failed"),
    "is still sending": lambda run: change(run, SILENT, status="sending"),
    "is still queued": lambda run: change(run, NEVER_LEFT, status="queued"),
    "is accepted, but Meta never took it": lambda run: change(run, NEVER_LEFT, status="accepted"),
    "is failed, but Meta never took it": lambda run: run.refused.clear(),
    "left out for no reason": lambda run: change(run, NEVER_LEFT, status="suppressed"),
    "acknowledged and lost": lambda run: run.opted_out.clear(),
    "never asked to be": lambda run: run.opted_out.add(READ[0]),
    "2.5 s after their STOP": lambda run: run.taken.append(Taken(STOPPED, 17.5, "sent")),
    "in the inbox 0 times": lambda run: run.unread.clear(),
    "in the inbox 2 times": lambda run: run.unread.update({READ[0]: 2}),
    "The campaign is still paused": lambda run: run.campaign.update(status="paused"),
    "counts {'total': 7": lambda run: run.campaign["counts"].update(total=7),
    "'read': 2": lambda run: run.campaign["counts"].update(read=2, failed=1),
    "do not add up to 6": lambda run: run.campaign["outcomes"].update(pending=1),
    "The kill left 3 in doubt, and may leave 2": lambda run: change(run, READ, claimed_at=19),
    "The outage left 2 in doubt": lambda run: change(run, NEVER_LEFT, claimed_at=99),
}


def test_a_run_that_kept_every_promise_has_no_findings(evidence):
    assert judge(evidence) == []
    assert doubt_by_blow(evidence) == [2, 1]


@pytest.mark.parametrize("words", FAULTS)
def test_a_broken_promise_is_found(evidence, words):
    FAULTS[words](evidence)

    assert [finding for finding in judge(evidence) if words in finding]
