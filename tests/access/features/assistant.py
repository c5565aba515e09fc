from django.utils import timezone

from deliveries.assistant.models import Answer, Assistant, Outcome, Reason, Turn
from deliveries.models import InboundMessage
from tests.access.rules import ADMIN, AGENT, KEY, MARKETER, VIEWER, Rule

PAGES = {
    "assistant:home": Rule(VIEWER),
    "assistant:try": Rule(post=AGENT),
    "assistant:settings": Rule(ADMIN, ADMIN),
    "assistant:new_answer": Rule(MARKETER, MARKETER),
    "assistant:answer": Rule(MARKETER, MARKETER, of="assistant_answer"),
    "assistant:delete_answer": Rule(post=MARKETER, of="assistant_answer"),
    "assistant:unanswered": Rule(VIEWER),
    "assistant:dismiss": Rule(post=AGENT, of="assistant_turn"),
    "assistant:activity": Rule(VIEWER),
}
API = {
    "api:assistant": Rule(KEY, patch=KEY),
    "api:assistant-try": Rule(post=KEY),
    "api:assistant-answers-list": Rule(KEY, KEY),
    "api:assistant-answers-detail": Rule(KEY, patch=KEY, delete=KEY, of="assistant_answer"),
    "api:assistant-turns-list": Rule(KEY),
    "api:assistant-turns-dismiss": Rule(post=KEY, of="assistant_turn"),
}


def samples(tenant):
    marker, now = tenant.marker, timezone.now()
    Assistant.objects.create(hand_over_message=marker)
    answer = Answer.objects.create(questions=[marker, f"{marker} again"], text=marker)
    message = InboundMessage.objects.create(
        channel=tenant.shop.channel, contact=tenant.shop.contact(77), wamid="asked", kind="text", content={}, at=now
    )
    decision = {"outcome": Outcome.HANDED_OVER, "reason": Reason.PARTIAL, "decided_at": now, "needs_answer": True}
    turn = Turn.objects.create(inbound=message, due_at=now, question=marker, answer=answer, **decision)
    return {"assistant_answer": answer, "assistant_turn": turn}
