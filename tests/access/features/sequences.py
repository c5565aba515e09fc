from campaigns.automations.sequences import enrolling, running
from campaigns.automations.sequences.models import Enrolment
from tests.access.rules import ADMIN, AGENT, KEY, MARKETER, VIEWER, Rule
from tests.campaigns.segments.definitions import group, when
from tests.shop import phone

PAGES = {
    "cleaning:keep": Rule(post=MARKETER, of="contact"),
    "sequences:list": Rule(VIEWER),
    "sequences:new": Rule(MARKETER, MARKETER),
    "sequences:ready_made": Rule(MARKETER, MARKETER, of="sequence_recipe"),
    **{f"sequences:{page}": Rule(VIEWER, of="sequence") for page in ("detail", "people")},
    **{f"sequences:{page}": Rule(MARKETER, MARKETER, of="sequence") for page in ("settings", "add_people", "new_step")},
    **{
        f"sequences:{action}": Rule(post=MARKETER, of="sequence")
        for action in ("turn_on", "pause", "stop", "delete", "confirm")
    },
    "sequences:lift_rules": Rule(post=ADMIN, of="sequence"),
    "sequences:edit_step": Rule(MARKETER, MARKETER, of="sequence_step"),
    "sequences:move_step": Rule(post=MARKETER, of="sequence_step"),
    "sequences:delete_step": Rule(post=MARKETER, of="sequence_step"),
    "sequences:remove": Rule(post=AGENT, of="enrolment"),
}
API = {
    "api:sequences-list": Rule(KEY, KEY),
    "api:sequences-ready-made": Rule(post=KEY),
    "api:sequences-detail": Rule(KEY, patch=KEY, delete=KEY, of="sequence"),
    "api:sequences-report": Rule(KEY, of="sequence"),
    **{
        f"api:sequences-{action}": Rule(post=KEY, of="sequence")
        for action in ("turn-on", "pause", "stop", "lift-rules", "add-step", "enrol", "confirm")
    },
    "api:sequence-steps-detail": Rule(patch=KEY, delete=KEY, of="sequence_step"),
    "api:enrolments-list": Rule(KEY),
    "api:enrolments-remove": Rule(post=KEY, of="enrolment"),
}


def samples(tenant):
    marker = tenant.marker
    steps = [
        {"action": "text", "text": marker, "condition": group("all", when("tag", "has", marker))},
        {"action": "tag", "tag": marker},
    ]
    sequence = running.create_live_sequence(
        tenant.actor, name=marker, channel=tenant.shop.channel, trigger="tag", tag=marker, steps=steps
    )
    enrolling.enrol_phones(sequence, [phone(1)], "hand", tenant.actor)
    return {
        "sequence": sequence,
        "sequence_recipe": {"key": "welcome"},
        "sequence_step": sequence.current_steps()[0],
        "enrolment": Enrolment.objects.get(sequence=sequence),
    }
