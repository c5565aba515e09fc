"""What the studio asks of Meta: a new template, an edit, an unpausing or a deletion."""

from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Q
from django.utils import timezone

from campaigns.studio.components import as_template, components_of
from campaigns.studio.definition import Definition
from campaigns.studio.models import Draft, Submission
from campaigns.studio.review import channel_of, review_of
from campaigns.studio.uses import uses_of
from crm.errors import Refusal
from crm.media import meta
from crm.media.models import File
from crm.text import counted
from crm.whatsapp.graph import Graph, GraphError
from crm.whatsapp.models import Channel, Template
from crm.whatsapp.shapes import as_dicts, as_storable, as_text
from crm.whatsapp.template_news import read_reason, set_category, set_status
from crm.whatsapp.template_sync import FIELDS, GONE
from crm.workspaces import audit
from crm.workspaces.tenancy import lock_workspace
from deliveries.models import Status
from deliveries.tallying import count_of, tallies

# Longer than the uploads and the call can take, after which the submitter must have died.
_CLAIM_LASTS = timedelta(minutes=10)
_NO_ANSWER = "Meta may have taken it all the same, so look under Templates in a minute before you try again."


def submit(draft: Draft, actor: audit.Actor) -> Template:
    """Send it for review. If Meta takes it the draft is gone, and otherwise it stays just as it is."""
    channel = channel_of(draft.account_id)
    if obstacles := review_of(draft).obstacles:
        raise Refusal(" ".join(problem.message for problem in obstacles), field=obstacles[0].field, code="invalid")
    now, mine = timezone.now(), Draft.objects.filter(pk=draft.pk)
    if not mine.filter(Q(submitting_at=None) | Q(submitting_at__lt=now - _CLAIM_LASTS)).update(submitting_at=now):
        raise Refusal("This draft is already on its way to Meta. Look for it under Templates in a moment.")
    try:
        return _store(draft, _send(draft, channel), now, actor)
    except GraphError as error:
        if error.status is None:
            _want_sync(channel)
        draft.refusal = f"{error.words} {_NO_ANSWER}" if error.status is None else _explained(error)
        mine.update(refusal=draft.refusal)
        raise Refusal(draft.refusal, code="refused_by_meta") from None
    finally:
        mine.update(submitting_at=None)


def waiting_messages(template: Template) -> int:
    return count_of(tallies().filter(status=Status.QUEUED, template=template))


def delete_template(template: Template, actor: audit.Actor, *, even_if_used: bool = False) -> None:
    """This language alone. Our row stays, as messages point to it."""
    if template.status in GONE:
        return
    if not even_if_used:
        users = [use.label for use in uses_of(template)]
        users += [counted(waiting, "waiting message")] if (waiting := waiting_messages(template)) else []
        if users:
            raise Refusal(f"It is still in use: {'; '.join(users)}. Move those first, or confirm.", code="in_use")
    # Without the id, Meta would delete every language of the name.
    if not template.meta_id:
        raise Refusal("Meta's id for this template is not known yet. Sync the number, then try again.")
    graph = Graph.of(channel_of(template.account_id))
    try:
        graph.delete(template.account.waba_id, "message_templates", name=template.name, hsm_id=template.meta_id)
    except GraphError as error:
        raise Refusal(f"The template was not deleted. {_explained(error)}", code="refused_by_meta") from None
    with lock_workspace():
        _set_status_now(template, "DELETED")
        audit.record(actor, "template.deleted", f"Deleted the template {template}")


def unpause(template: Template, actor: audit.Actor) -> None:
    if template.status != "PAUSED":
        raise Refusal("Meta has not paused this template, so there is nothing to lift.")
    try:
        Graph.of(channel_of(template.account_id)).post(template.meta_id, "unpause")
    except GraphError as error:
        raise Refusal(f"The template is still paused. {_explained(error)}", code="refused_by_meta") from None
    with lock_workspace():
        _set_status_now(template, "APPROVED")
        audit.record(actor, "template.unpaused", f"Unpaused the template {template}")


def _send(draft: Draft, channel: Channel) -> dict[str, Any]:
    """Returns the template as Meta then has it."""
    definition, graph = draft.definition, Graph.of(channel)
    body: dict[str, object] = {"components": components_of(definition, _handles(definition, channel))}
    if not definition.is_authentication:
        body["parameter_format"] = "NAMED" if definition.is_named else "POSITIONAL"
    if draft.edits is None or definition.category != draft.edits.category:
        body["category"] = definition.category
    if draft.edits:
        answer = graph.post(draft.edits.meta_id, "", **body) | {"id": draft.edits.meta_id}
    else:
        body |= {"name": definition.name, "language": definition.language}
        answer = graph.post(draft.account.waba_id, "message_templates", **body)
    # It is submitted whatever happens here, and the next sync would fill in the rest.
    with suppress(GraphError):
        return answer | graph.get(as_text(answer.get("id"), 64), fields=FIELDS)
    _want_sync(channel)
    return answer


def _handles(definition: Definition, channel: Channel) -> dict[str, str]:
    files = File.objects.filter(pk__in=[file for _, file in definition.files.values()])
    handles = {str(file.pk): meta.example_handle(file, channel) for file in files}
    return {key: handles[file] for key, (_, file) in definition.files.items()}


def _store(draft: Draft, answer: dict[str, Any], asked_at: datetime, actor: audit.Actor) -> Template:
    written = as_template(draft.definition)
    was_approved = draft.edits is not None and draft.edits.status == "APPROVED"
    with lock_workspace():
        first = {"category": written.category, "status": "PENDING", "status_at": asked_at, "category_at": asked_at}
        template, _ = Template.objects.get_or_create(
            account=draft.account, name=written.name, language=written.language, defaults=first
        )
        if template.status in GONE:
            template.quality, template.earlier_category = "UNKNOWN", ""
        # A webhook that came while we waited is newer than Meta's answer.
        if template.noticed_at is None or template.noticed_at <= asked_at:
            status, reason = as_text(answer.get("status"), 40), read_reason(answer.get("rejected_reason"))
            set_status(template, status or "PENDING", reason, timezone.now())
            if template.category != written.category:
                template.category, template.earlier_category = written.category, ""
            set_category(template, as_text(answer.get("category"), 40), timezone.now())
            template.status_at = template.category_at = asked_at.replace(microsecond=0)
        template.meta_id = as_text(answer.get("id"), 64)
        template.components = as_storable(as_dicts(answer.get("components"))) or written.components
        # Meta's list trails behind, and a sync must not take the template for deleted.
        template.example_files, template.noticed_at = written.example_files, timezone.now()
        template.save()
        Submission.objects.create(
            template=template,
            content=draft.content,
            replaces=draft.replaces,
            is_edit=draft.edits is not None,
            was_approved=was_approved,
            submitted_by=actor.label,
        )
        Draft.objects.filter(pk=draft.pk).delete()
        what = "an edit of the template" if draft.edits else "the template"
        audit.record(actor, "template.submitted", f"Submitted {what} {template}")
    return template


def _set_status_now(template: Template, status: str) -> None:
    template.refresh_from_db()
    template.noticed_at = timezone.now()
    set_status(template, status, "", template.noticed_at)
    template.save()


def _want_sync(channel: Channel) -> None:
    Channel.objects.filter(pk=channel.pk).update(sync_wanted=True)


def _explained(error: GraphError) -> str:
    """Meta gives most template faults the code 100, whose general advice would not help."""
    return error.words if error.error.code == 100 else error.explained
