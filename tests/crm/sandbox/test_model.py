from dataclasses import replace

import pytest

from crm.sandbox import Kind, Model
from crm.sandbox.reputation import Reputation
from tests.crm.sandbox.harness import DAY, HELLO, MIRA, NOW, running_cloud

HOUR = 3600
PROMPT = Model(usual_kind=Kind(), offline_share=0, reading_delay=60, fewest_blocks=3)


def modelled(seed=0, **chances):
    return running_cloud(seed, model=replace(PROMPT, usual_kind=Kind(**chances)))


def people(count):
    return [f"+9197000{number:05}" for number in range(count)]


def quality_of(cloud):
    return cloud.call("GET", cloud.number.phone_number_id).json()["quality_rating"]


def test_blocks_are_unseen_until_they_restrict_the_number_for_three_days():
    with modelled(blocks=1) as cloud:
        assert [cloud.outcome(to=each) for each in people(3)] == ["delivered"] * 3
        assert quality_of(cloud) == "GREEN"
        cloud.now += HOUR
        assert (quality_of(cloud), cloud.outcome(HELLO)) == ("RED", 131048)
        cloud.now += 3 * DAY
        assert (quality_of(cloud), cloud.outcome(HELLO)) == ("RED", "delivered")
        assert cloud.outcome(to=people(1)[0]) == "sent"
        cloud.now += 4 * DAY
        assert quality_of(cloud) == "GREEN"


@pytest.mark.parametrize(
    ("blocks", "deliveries", "quality"),
    [(19, 100, "GREEN"), (20, 2001, "GREEN"), (20, 2000, "YELLOW"), (20, 1001, "YELLOW"), (20, 1000, "RED")],
)
def test_quality_is_blocks_as_a_share_of_deliveries(blocks, deliveries, quality):
    reputation = Reputation(Model())
    for person in people(blocks):
        reputation.note_block(person, NOW + 1)
    for _ in range(deliveries):
        reputation.note_delivery(NOW)
    assert (reputation.quality(NOW + 2), reputation.is_restricted(NOW + 2)) == (quality, quality == "RED")


def test_an_early_retry_lengthens_the_cap_and_utility_still_arrives():
    with modelled(capped=1) as cloud:
        patient = people(1)[0]
        assert (cloud.outcome(), cloud.outcome(to=patient), cloud.outcome(HELLO)) == (131049, 131049, "delivered")
        cloud.sandbox.recipient(MIRA).kind = cloud.sandbox.recipient(patient).kind = Kind()
        cloud.now += HOUR
        assert cloud.outcome() == 131049
        cloud.now += DAY
        assert (cloud.outcome(), cloud.outcome(to=patient)) == (131049, "delivered")


def test_the_messaging_limit_counts_people_over_a_rolling_day():
    with modelled() as cloud:
        cloud.number.messaging_limit = "TIER_50"
        assert {cloud.outcome(to=each) for each in people(50)} == {"delivered"}
        assert (cloud.outcome(), cloud.outcome(to=people(1)[0])) == (131048, "delivered")
        cloud.now += DAY
        assert cloud.outcome() == "delivered"


def test_a_second_offer_in_a_week_annoys_more_than_the_first():
    def blocks_after(days):
        with running_cloud(model=Model(Kind(blocks=0.1), fatigue=9, fewest_blocks=100)) as cloud:
            for _ in range(2):
                for each in people(30):
                    cloud.send(to=each)
                cloud.now += days * DAY
            return len(cloud.number.reputation.blocked_at)

    assert blocks_after(days=7) < 15 < blocks_after(days=1) == 30


def test_somebody_who_hides_reads_still_opts_out_but_only_of_marketing():
    with modelled(hides_reads=1, opts_out=1) as cloud:
        cloud.sandbox.recipient(MIRA).opts_out_by = "preference"
        assert [cloud.outcome(HELLO), cloud.outcome(), cloud.outcome()] == ["delivered", "delivered", 131050]


def test_the_seed_decides_whatever_the_order_of_the_calls():
    def outcomes(seed, phones):
        with modelled(seed, unreachable=0.3, capped=0.3, reads=0.5) as cloud:
            return {each: cloud.outcome(to=each) for each in phones}

    assert outcomes(1, people(20)) == outcomes(1, people(20)[::-1]) != outcomes(2, people(20))


def test_a_behaviour_that_a_test_sets_beats_the_model():
    with modelled(unreachable=1) as cloud:
        cloud.sandbox.recipient(MIRA).behaviour = "reads"
        assert (cloud.outcome(), cloud.outcome(to=people(1)[0])) == ("read", 131026)


def test_a_chance_above_one_is_refused():
    with pytest.raises(ValueError, match="from 0 to 1"):
        Kind(blocks=5)
