"""Copying templates, segments and settings from the current workspace to others."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from django.urls import reverse

from campaigns.reports.models import RateCard
from campaigns.reports.rates import save_card
from campaigns.segments.models import Segment
from campaigns.segments.saving import create_segment, tree_of
from campaigns.segments.tree import Condition, Group
from campaigns.studio.copying import copy_template
from contacts.consent_settings.changing import change_consent_settings
from contacts.consent_settings.models import settings_of
from contacts.fields import define_fields
from contacts.models import FieldDefinition, FieldType
from crm.errors import Refusal
from crm.whatsapp.models import Template, connected_channels
from crm.workspaces import audit
from crm.workspaces.changing import PLAIN_RULES, change_workspace
from crm.workspaces.models import Role, Workspace
from crm.workspaces.tenancy import current_workspace, in_workspace, lock_workspace

MOST_COPIES = 200
SETTINGS = {"sending_rules": "Sending rules", "consent": "Opt-out and opt-in words", "rates": "Your own rates"}
_SENDING_RULES = [
    *("quiet_hours_start", "quiet_hours_end", "frequency_cap_messages", "frequency_cap_days"),
    *("warm_up", "trial_waves", *PLAIN_RULES),
]


class Access(NamedTuple):
    """Who acts in a workspace, and with what role."""

    workspace: Workspace
    role: Role
    actor: audit.Actor


@dataclass(frozen=True)
class Copied:
    what: str
    to: Workspace
    href: str = ""
    # Why it was not copied.
    problem: str = ""


def copy_across(
    own_role: Role,
    destinations: Sequence[Access],
    *,
    templates: Sequence[Template] = (),
    segments: Sequence[Segment] = (),
    settings: Sequence[str] = (),
) -> list[Copied]:
    """Each thing is copied whole or not at all, and one that is refused does not stop the rest."""
    source = current_workspace()
    copiers: list[tuple[str, Callable[[audit.Actor], str]]] = [
        *((f"Template {each}", partial(_copy_template, each)) for each in templates),
        *((f"Segment “{each}”", partial(_copy_segment, each)) for each in segments),
        *((SETTINGS[each], partial(_SETTING_COPIERS[each], source)) for each in settings),
    ]
    _check(own_role, destinations, Role.ADMIN if settings else Role.MARKETER, len(copiers))
    results = []
    for to, _, actor in destinations:
        for what, copy in copiers:
            try:
                with in_workspace(to):
                    results.append(Copied(what, to, href=copy(actor)))
            except Refusal as refusal:
                results.append(Copied(what, to, problem=refusal.message))
    return results


def _check(own_role: Role, destinations: Sequence[Access], least: Role, things: int) -> None:
    source = current_workspace()
    if not things:
        raise Refusal("Nothing is chosen. Choose a template, a segment or some settings.")
    if not destinations or any(each.workspace == source for each in destinations):
        raise Refusal("Choose another workspace to copy to.", field="to")
    if things * len(destinations) > MOST_COPIES:
        raise Refusal(f"That makes more than {MOST_COPIES} copies. Choose fewer, and copy the rest afterwards.")
    for workspace, role in [(source, own_role), *((each.workspace, each.role) for each in destinations)]:
        if not role.includes(least):
            raise Refusal(f"Copying these needs the {least} role or higher in {workspace}. Ask an admin there.")


def _copy_template(template: Template, actor: audit.Actor) -> str:
    """A draft for each of the workspace's WhatsApp accounts."""
    numbers = connected_channels().select_related("account", "workspace").order_by("account", "pk").distinct("account")
    drafts = [copy_template(template, number, actor) for number in numbers]
    if not drafts:
        raise Refusal("It has no number to hold a template. Connect one there first.")
    return _page("studio:draft", drafts[0].pk)


def _copy_segment(segment: Segment, actor: audit.Actor) -> str:
    with in_workspace(segment.workspace):
        tree = tree_of(segment)
    conditions = list(_conditions_in(tree))
    if any(condition.type == "campaign" for condition in conditions):
        raise Refusal(
            "It asks about a campaign, which belongs to one workspace. Copy a segment without that condition."
        )
    fields = [condition.of for condition in conditions if isinstance(condition.of, FieldDefinition)]
    with lock_workspace():
        define_fields({field.key: FieldType(field.type) for field in fields})
        return _page("segments:detail", create_segment(actor, name=segment.name, definition=tree.as_json()).pk)


def _conditions_in(group: Group) -> Iterator[Condition]:
    for each in group.conditions:
        yield from _conditions_in(each) if isinstance(each, Group) else [each]


def _copy_sending_rules(source: Workspace, actor: audit.Actor) -> str:
    change_workspace(actor, **{name: getattr(source, name) for name in _SENDING_RULES})
    return _page("workspaces:rules")


def _copy_consent(source: Workspace, actor: audit.Actor) -> str:
    """Words are added and none taken away. The confirmation names a business, so it stays."""
    theirs, ours = settings_of(source), settings_of(current_workspace())
    change_consent_settings(
        actor,
        opt_out_keywords=[*ours.opt_out_keywords, *theirs.opt_out_keywords],
        opt_in_keywords=[*ours.opt_in_keywords, *theirs.opt_in_keywords],
        confirmation=ours.confirmation,
        lapse_days=ours.lapse_days,
    )
    return _page("consent:settings")


def _copy_rates(source: Workspace, actor: audit.Actor) -> str:
    with in_workspace(source):
        cards = list(RateCard.objects.values("currency", "starts_on", "rates", "per_dollar"))
    if not cards:
        raise Refusal("There are none to copy. Add some under Settings, Costs.")
    with lock_workspace():
        for card in cards:
            same_day = RateCard.objects.filter(currency=card["currency"], starts_on=card["starts_on"]).first()
            save_card(same_day or RateCard(), actor, **card)
    return _page("reports:rates")


def _page(name: str, *arguments: int) -> str:
    return reverse(name, args=[current_workspace().slug, *arguments])


_SETTING_COPIERS = {"sending_rules": _copy_sending_rules, "consent": _copy_consent, "rates": _copy_rates}
