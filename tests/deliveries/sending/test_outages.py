"""The database fails under a sender, or Meta stops giving clear answers."""

from collections import Counter

import pytest
from django.db import OperationalError, connection
from django.utils import timezone

from crm.whatsapp.message_pool import Answer, Outcome
from deliveries.models import Delivery, Line
from deliveries.sending import answers, outages, pacing
from deliveries.sending.claiming import claim


def statuses():
    return Counter(Delivery.objects.values_list("status", flat=True))


@pytest.mark.django_db(transaction=True)
def test_what_meta_accepted_while_the_database_was_away_is_written_down_once_it_is_back(shop, monkeypatch):
    shop.crowd(30)
    shop.launch()
    failures, note_sending = [1, 2, 3], answers.note_sending

    def lose_the_connection(*arguments):
        if failures and failures.pop():
            connection.cursor().execute("SELECT pg_terminate_backend(pg_backend_pid())")
        note_sending(*arguments)

    monkeypatch.setattr(answers, "note_sending", lose_the_connection)
    monkeypatch.setattr(outages, "RETRY_SECONDS", 0)
    with pytest.raises(OperationalError):
        shop.send()
    # The lease was given back, so the rest need not wait for it to run out.
    shop.send()

    assert (failures, statuses(), len(shop.number.calls)) == ([], {"accepted": 30}, 30)


@pytest.mark.django_db(transaction=True)
def test_a_refusal_from_before_an_outage_cannot_queue_a_message_that_may_have_gone_since(shop):
    shop.crowd(1)
    shop.launch()
    [call] = claim(shop.channel, 1, timezone.now())

    outages.record_once_back(shop.channel, [Answer(call.delivery_id, Outcome.NOT_REACHED)])

    assert statuses() == {"sending": 1}


def test_after_200_calls_in_a_row_are_cut_off_one_is_tried_every_5_seconds_until_meta_answers(shop, clock):
    shop.crowd(203)
    shop.launch()
    calls = iter(claim(shop.channel, 203, timezone.now()))

    def rate_after(count, outcome):
        ended = [Answer(next(calls).delivery_id, outcome) for _ in range(count)]
        answers.record_answers(shop.channel, ended, timezone.now())
        clock.shift(60)
        return pacing.allowed_rate(shop.channel, Line.objects.get(), timezone.now())

    assert rate_after(199, Outcome.IN_DOUBT) == 1000
    assert rate_after(1, Outcome.NOT_REACHED) == 1000
    assert rate_after(1, Outcome.IN_DOUBT) == 0.2
    assert rate_after(1, Outcome.ACCEPTED) == 1000
