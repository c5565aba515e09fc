"""Sequences that most shops want. Each needs only its message, and begins as a draft."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

from campaigns.automations.sequences.models import Action, IfSuppressed, Previous, Sequence, Trigger
from campaigns.automations.sequences.running import create_sequence
from campaigns.segments.models import Segment
from campaigns.segments.ready_made import DEFINITIONS
from campaigns.segments.saving import all_segments, create_segment
from campaigns.segments.tree import Definition, read_definition
from crm.whatsapp.models import Channel, Template
from crm.workspaces import audit
from crm.workspaces.tenancy import lock_workspace
from deliveries.filling import Filling

_OPTED_IN = {"type": "consent", "op": "is", "value": "opted_in"}


@dataclass(frozen=True)
class Recipe:
    name: str
    summary: str
    icon: str
    segment_name: str
    segment: Definition
    patience: timedelta
    settings: Mapping[str, Any] = field(default_factory=dict)
    later_steps: tuple[Mapping[str, Any], ...] = ()


RECIPES = {
    "welcome": Recipe(
        "Welcome",
        "Greets each person as they opt in, while they still remember you.",
        "user-plus",
        "Opted in",
        {"match": "all", "conditions": [_OPTED_IN]},
        patience=timedelta(days=2),
    ),
    "win_back": Recipe(
        "Win back",
        "One offer to those who have gone quiet. Whoever gets it and is still quiet 14 days later "
        "goes to the cleaning queue, where you decide.",
        "arrow-back-up",
        "Opted in and gone quiet",
        {"match": "all", "conditions": [_OPTED_IN, DEFINITIONS["gone_quiet"]]},
        patience=timedelta(days=8),
        settings={"exit_on_reply": True, "exit_on_order": True},
        later_steps=(
            {
                "action": Action.CLEANING,
                "wait": timedelta(days=14),
                "previous": Previous.DELIVERED,
                "condition": DEFINITIONS["gone_quiet"],
            },
        ),
    ),
}


def make_ready_made(
    key: str, channel: Channel, template: Template, variables: Mapping[str, Filling], actor: audit.Actor
) -> Sequence:
    recipe = RECIPES[key]
    message = {"template": template, "variables": variables}
    holds = {"if_suppressed": IfSuppressed.WAIT, "patience": recipe.patience}
    with lock_workspace():
        return create_sequence(
            actor,
            name=recipe.name,
            channel=channel,
            ready_made=key,
            trigger=Trigger.SEGMENT,
            segment=_segment_for(recipe, actor),
            steps=[message | holds, *recipe.later_steps],
            **recipe.settings,
        )


def _segment_for(recipe: Recipe, actor: audit.Actor) -> Segment:
    """Found by what it means, as one of the same name may mean something else."""
    definition = read_definition(recipe.segment).as_json()
    if same := all_segments().filter(definition=definition).first():
        return same
    name, number = recipe.segment_name, 1
    while Segment.objects.filter(name__iexact=name).exists():
        number += 1
        name = f"{recipe.segment_name} {number}"
    return create_segment(actor, name=name, definition=definition)
