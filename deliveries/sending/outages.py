"""When the database fails under a sender, the sender still knows what Meta answered."""

import time
from contextlib import suppress

from django.db import InterfaceError, OperationalError, connection
from django.utils import timezone

from crm.wakeups import stopping
from crm.whatsapp.message_pool import Answer, Outcome
from crm.whatsapp.models import Channel
from deliveries.models import Delivery
from deliveries.sending.answers import record_answers

# Less than it takes for a worker whose slots are all taken to count as jammed.
PATIENCE_SECONDS = 90
RETRY_SECONDS = 0.5


def record_once_back(channel: Channel, answers: list[Answer]) -> None:
    """Wait for the database, and write down what Meta accepted. Any other answer is dropped, and its row left in doubt.

    A commit can succeed unheard. A refusal written twice could then queue again a row that has since gone out.
    """
    accepted = {answer.delivery_id: answer for answer in answers if answer.outcome is Outcome.ACCEPTED}
    give_up_at = time.monotonic() + PATIENCE_SECONDS
    while True:
        connection.close()
        with suppress(OperationalError, InterfaceError):
            unwritten = Delivery.objects.filter(pk__in=accepted, accepted_at=None).values_list("pk", flat=True)
            record_answers(channel, [accepted[pk] for pk in unwritten], timezone.now())
            return
        if stopping.wait(RETRY_SECONDS) or time.monotonic() > give_up_at:
            return
