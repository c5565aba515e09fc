from benchmarks.faults.running import run


def test_a_campaign_and_a_sequence_outlive_three_kills_with_nothing_sent_twice_and_nothing_lost():
    verdict = run("quick", seed=1)

    assert verdict.findings == []
    assert verdict.figures["Still unknown"] > 0, "The kills met no message in flight, so they showed nothing."
