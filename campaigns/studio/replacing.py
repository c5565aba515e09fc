"""A copy of a template without its promotion, and moving what used a template to its replacement."""

import re
from dataclasses import dataclass

from django.db.models import QuerySet

from campaigns.content_check import promotional_spans, without_promotion
from campaigns.studio import drafting
from campaigns.studio.definition import MEDIA, VARIABLE, ButtonKind, Definition, Header, names_in
from campaigns.studio.models import Draft
from campaigns.studio.reading import definition_of
from campaigns.studio.review import was_recategorised
from campaigns.studio.uses import Use, uses_of
from contacts.replies import Reading, read_reply
from crm.errors import Refusal
from crm.whatsapp import content
from crm.whatsapp.models import Category, Template
from crm.whatsapp.template_sync import GONE
from crm.whatsapp.wording import template_status_label
from crm.workspaces import audit

_ABOUT_OPTING_OUT = re.compile(r"\b(stop|opt.?out|unsubscribe)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Repointing:
    moved: list[Use]
    # Each with the reason.
    left: list[tuple[Use, str]]


def start_copy_without_promotion(template: Template) -> Draft:
    if template.category != Category.UTILITY and not was_recategorised(template):
        raise Refusal("This was never a utility template. An offer stays marketing; write an update as a new template.")
    definition = definition_of(template)
    definition.name = drafting.unused_name(template.account, template.name)
    definition.category, definition.cards = Category.UTILITY.value, []
    if definition.header not in MEDIA and promotional_spans(definition.header_text):
        definition.header, definition.header_text = Header.NONE.value, ""
    if promotional_spans(definition.footer) or _ABOUT_OPTING_OUT.search(definition.footer):
        definition.footer = ""
    definition.buttons = [
        button
        for button in definition.buttons
        if button.kind != ButtonKind.COPY_CODE
        and not promotional_spans(button.text)
        and read_reply(button.text) is not Reading.OPT_OUT
    ]
    # A variable that is there to carry an offer goes with the offer.
    for blank in definition.blanks:
        if blank.key == blank.name and promotional_spans(definition.examples.get(blank.key, "")):
            definition.body = re.sub(rf" ?\{{\{{{blank.name}\}}\}}[.!]?", "", definition.body)
    definition.body = without_promotion(definition.body)
    _close_gaps(definition)
    return drafting.start_draft(template.account, definition, replaces=template)


def replacements_of(template: Template) -> QuerySet[Template]:
    return Template.objects.filter(submissions__replaces=template).exclude(status__in=GONE).distinct().order_by("pk")


def obstacle_to_repointing(old: Template, new: Template) -> str:
    """Why what uses `old` cannot be moved to `new` now; empty if it can."""
    if new.pk == old.pk or (new.account_id, new.language) != (old.account_id, old.language):
        return "Choose another template of the same WhatsApp account, in the same language."
    if new.status != "APPROVED" or new.is_paused:
        status = "on hold" if new.status == "APPROVED" else template_status_label(new.status).text.lower()
        return f"{new.name} is {status}. Nothing can move to it until Meta has it approved."
    if reason := content.unsupported_reason(new):
        return reason
    before = {variable.key: variable for variable in content.variables_of(old)}
    after = content.variables_of(new)
    in_step = len(after) == len(before) and new.submissions.filter(replaces=old).exists()
    advice = "Choose the template in each place yourself, and check its values."
    for variable in after:
        earlier = before.get(variable.key)
        if earlier is None or earlier.kind != variable.kind:
            return f"{new.name} needs a value that {old.name} does not have: {variable.label}. {advice}"
        # Numbers shift when a variable is taken out, and only the examples show it.
        may_have_shifted = not in_step or variable.example in [one.example for one in before.values()]
        if variable.key.rpartition(".")[2].isdecimal() and variable.example != earlier.example and may_have_shifted:
            return f"{variable.label} seems to mean something else in {new.name} than in {old.name}. {advice}"
    return ""


def repoint(old: Template, new: Template, actor: audit.Actor) -> Repointing:
    """One use that cannot move does not stop the others."""
    if obstacle := obstacle_to_repointing(old, new):
        raise Refusal(obstacle, field="to")
    result = Repointing([], [])
    for use in uses_of(old):
        try:
            use.repoint(new, actor)
            result.moved.append(use)
        except Refusal as refusal:
            result.left.append((use, refusal.message))
    if result.moved:
        labels = "; ".join(use.label for use in result.moved)
        audit.record(actor, "template.repointed", f"Moved from the template {old} to {new}: {labels}")
    return result


def _close_gaps(definition: Definition) -> None:
    if not definition.is_named:
        numbers = {name: str(number) for number, name in enumerate(names_in(definition.body), start=1)}
        definition.body = VARIABLE.sub(lambda found: "{{" + numbers[found[1]] + "}}", definition.body)
        definition.examples |= {new: definition.examples.get(name, "") for name, new in numbers.items()}
