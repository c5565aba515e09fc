"""Copying a template to another WhatsApp account, in this workspace or another."""

from campaigns.studio import drafting
from campaigns.studio.models import Draft
from campaigns.studio.reading import definition_of
from crm.errors import Refusal
from crm.media import storing
from crm.media.models import File
from crm.whatsapp.models import Channel, Template
from crm.workspaces import audit
from crm.workspaces.tenancy import in_workspace


def copy_template(template: Template, channel: Channel, actor: audit.Actor) -> Draft:
    """A draft for that number, with its own copies of the files. The caller checks the actor's right to both ends."""
    with in_workspace(template.workspace):
        definition = definition_of(template)
        ids = [file for _, file in definition.files.values() if file]
        files = {str(file.pk): file for file in File.objects.filter(pk__in=ids, is_received=False)}
    with in_workspace(channel.workspace):
        to = channel.account
        if to.workspace_id != template.workspace_id:
            files = {old: _copy_of(file) for old, file in files.items()}
        for key, (_, old) in definition.files.items():
            definition.set_file(key, str(files[old].pk) if old in files else "")
        if Template.objects.filter(account=to, name=definition.name, language=definition.language).exists():
            definition.name = drafting.unused_name(to, definition.name)
        draft = drafting.start_draft(to, definition)
        audit.record(actor, "template.copied", f"Copied the template {template} in as a draft")
        return draft


def _copy_of(file: File) -> File:
    try:
        with file.content.storage.open(file.content.name or "") as content:
            return storing.store(content, file.name, kinds=[file.kind])
    except FileNotFoundError:
        raise Refusal(f"“{file.name}” is no longer in the server's storage. Edit the template to replace it.") from None
