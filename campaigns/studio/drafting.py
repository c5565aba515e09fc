"""Starting, saving and discarding drafts. None of it calls Meta."""

import re

from django.db import transaction
from django.utils import timezone

from campaigns.studio.definition import MOST_EXAMPLES, Definition
from campaigns.studio.languages import LANGUAGE_CODE
from campaigns.studio.models import Draft
from campaigns.studio.reading import definition_of
from campaigns.studio.starters import COMMON_VARIABLES
from crm.errors import Refusal
from crm.media.models import File
from crm.whatsapp.models import Account, Template
from crm.workspaces import audit
from crm.workspaces.tenancy import lock_workspace

MOST_DRAFTS = 200


def start_draft(account: Account, definition: Definition, *, replaces: Template | None = None) -> Draft:
    """Asked twice for the same, it gives the same draft."""
    with lock_workspace():
        same = Draft.objects.filter(account=account, content=definition.to_json(), edits=None, replaces=replaces)
        return same.first() or _create(Draft(account=account, replaces=replaces), definition)


def start_edit(template: Template) -> Draft:
    with lock_workspace():
        begun = Draft.objects.filter(edits=template).first()
        return begun or _create(Draft(account=template.account, edits=template), definition_of(template))


def start_translation(template: Template, language: str) -> Draft:
    """The same name and layout in another language, with the words left to translate."""
    if not LANGUAGE_CODE.fullmatch(language):
        raise Refusal("Choose the language to add, by Meta's code for it, such as hi or pt_BR.", field="language")
    definition = definition_of(template)
    definition.language = language
    return start_draft(template.account, definition)


def make_new_template(draft: Draft) -> None:
    """Turn an edit into a template of its own, so that the old one goes on sending while Meta reviews this."""
    if draft.edits is None:
        return
    definition = draft.definition
    definition.name = unused_name(draft.account, definition.name)
    draft.edits, draft.replaces, draft.content = None, draft.edits, definition.to_json()
    draft.save(update_fields=["edits", "replaces", "content"])


def save_draft(draft: Draft, definition: Definition) -> None:
    if draft.edits:
        definition.name, definition.language = draft.edits.name, draft.edits.language
    # Examples outlive their variable, which is often gone only for a keystroke.
    kept = dict(list(definition.examples.items())[-MOST_EXAMPLES:])
    usual = {one.key: COMMON_VARIABLES[one.name][1] for one in definition.blanks if one.name in COMMON_VARIABLES}
    definition.examples = usual | kept
    draft.content, draft.saved_at = definition.to_json(), timezone.now()
    with transaction.atomic():
        if not Draft.objects.filter(pk=draft.pk).update(content=draft.content, saved_at=draft.saved_at):
            raise Refusal("This draft has been submitted or discarded meanwhile. Look for it under Templates.")
        _hold_files(draft, definition)


def discard_draft(draft: Draft, actor: audit.Actor) -> None:
    draft.delete()
    audit.record(actor, "template.draft_discarded", f"Discarded the template draft “{str(draft)[:100]}”")


def unused_name(account: Account, name: str) -> str:
    """A deleted template's name counts as used, as Meta blocks it for 30 days."""
    stem = re.sub(r"_v\d+$", "", name)[:500]
    used = set(Template.objects.filter(account=account, name__startswith=stem).values_list("name", flat=True))
    return next(new for number in range(2, len(used) + 3) if (new := f"{stem}_v{number}") not in used)


def _create(draft: Draft, definition: Definition) -> Draft:
    if Draft.objects.count() >= MOST_DRAFTS:
        raise Refusal(f"A workspace keeps up to {MOST_DRAFTS} template drafts. Discard some first.")
    draft.content = definition.to_json()
    draft.save()
    _hold_files(draft, definition)
    return draft


def _hold_files(draft: Draft, definition: Definition) -> None:
    ids = filter(None, [definition.header_file, *(card.file for card in definition.cards)])
    draft.files.set(File.objects.filter(pk__in=list(ids), is_received=False))
