import pytest

from deliveries.sources.verdicts import Figures, judge, likely_range


def results(sent, *, unreachable=0, opted_out=0, capped=0, pending=0):
    delivered = sent - unreachable - capped - pending
    reached = {"delivered": delivered, "offered": delivered, "opted_out": opted_out, "opted_out_at_once": opted_out}
    return Figures(sent=sent, settled=sent - pending, unreachable=unreachable, capped=capped, **reached)


@pytest.mark.parametrize(
    ("part", "whole", "interval"), [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611)), (1, 29, (0.0061, 0.1718))]
)
def test_the_interval_matches_newcombes_worked_examples(part, whole, interval):
    assert likely_range(part, whole) == pytest.approx(interval, abs=0.0001)


@pytest.mark.parametrize(
    ("figures", "verdict"),
    [
        (results(3, unreachable=3), "too_few"),
        (results(50), "too_few"),
        (results(40, opted_out=2), "too_few"),
        (results(1000, pending=990), "too_few"),
        (results(1000, capped=1000), "too_few"),
        (results(200), "healthy"),
        (results(1000, capped=800), "healthy"),
        (results(700, unreachable=84, opted_out=12), "healthy"),
        (results(100, unreachable=24), "watch"),
        (results(2000, unreachable=290), "watch"),
        (results(100, unreachable=25), "poor"),
        (results(200, opted_out=11), "too_few"),
        (results(200, opted_out=12), "poor"),
    ],
)
def test_a_verdict_rests_on_unreachable_and_opt_outs_and_never_on_caps_or_reads(workspace, figures, verdict):
    assert judge(figures)[0] == verdict


def test_the_workspaces_trial_limits_decide_and_the_evidence_names_them(workspace):
    figures = results(1000, unreachable=250)
    assert judge(figures)[1][0] == "250 of 1,000 people (25%) could not be reached. That is over your limit of 15%."
    workspace.trial_unreachable_percent = 30
    assert judge(figures)[0] == "healthy"
