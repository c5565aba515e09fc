"""Copying a template to another WhatsApp account, in this workspace or another."""

from campaigns.studio import drafting
from campaigns.studio.models import Draft
from campaigns.studio.reading import definition_of
from crm.errors import Refusal
from crm.media import storing
from crm.media.models import File
from crm.whatsapp.models import Channel, Template, connected_channels
from crm.workspaces import audit, scopes
from crm.workspaces.models import ApiKey, Role, User
from crm.workspaces.tenancy import in_workspace
from crm.workspaces.two_factor import open_memberships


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
    if to.workspace_id != template.workspace_id:
        with in_workspace(template.workspace):
            audit.record(actor, "template.copied_out", f"Copied the template {template} to another workspace")
    return draft


def destinations_for(user: User) -> list[Channel]:
    """One number for each account, in every workspace where they may write templates."""
    roles = [role for role in Role if role.includes(Role.MARKETER)]
    workspaces = open_memberships(user).filter(role__in=roles).values("workspace")
    channels = Channel.unscoped.filter(workspace__in=workspaces, disconnected_at=None).select_related("workspace")
    return sorted(channels.order_by("account", "pk").distinct("account"), key=lambda one: one.workspace.name.casefold())


def destination_of_key(secret: str, channel_id: str) -> Channel:
    """A key of the other workspace is the proof that the caller may write there."""
    try:
        key = ApiKey.objects.get_from_key(secret)
    except ApiKey.DoesNotExist:
        raise Refusal("This API key is unknown or revoked. Give one of the other workspace.", field="api_key") from None
    assert isinstance(key, ApiKey)
    if not scopes.allows(key.scopes, "campaigns:write"):
        raise Refusal("That key lacks the scope “campaigns:write”. Give one that has it.", field="api_key")
    with in_workspace(key.workspace):
        channels = list(connected_channels().select_related("workspace"))
    chosen = [channel for channel in channels if channel_id in ("", str(channel.pk))]
    if not chosen:
        raise Refusal("That workspace has no such number. Connect one, or check the id.", field="channel")
    if len({channel.account_id for channel in chosen}) > 1:
        raise Refusal("That workspace has several WhatsApp accounts. Give the id of a number.", field="channel")
    return chosen[0]


def _copy_of(file: File) -> File:
    try:
        with file.content.storage.open(file.content.name or "") as content:
            return storing.store(content, file.name, kinds=[file.kind])
    except FileNotFoundError:
        raise Refusal(f"“{file.name}” is no longer in the server's storage. Edit the template to replace it.") from None
