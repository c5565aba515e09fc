"""Getting a starter into a number's account."""

from django.db.models import Count

from campaigns.studio import drafting, submitting
from campaigns.studio.definition import Definition
from campaigns.studio.starters import business_name, starters
from crm.errors import Refusal
from crm.whatsapp.models import Channel, Template
from crm.whatsapp.template_sync import GONE
from crm.workspaces.audit import Actor


def add_starter(channel: Channel, name: str, actor: Actor) -> Template:
    """The account's template from that starter, submitted first if it has none. Meta may not have approved it yet.

    It calls Meta, so do not hold the workspace's lock. If Meta refuses, the draft is kept.
    """
    definition = starter_for(channel, name)
    ours = Template.objects.filter(account=channel.account_id, name__regex=rf"^{name}(_v\d+)?$")
    in_english = ours.filter(language__startswith="en").exclude(status__in=[*GONE, "DISABLED"])
    if existing := in_english.order_by("pk").last():
        return existing
    if ours.filter(name=name).exists():
        definition.name = drafting.unused_name(channel.account, name)
    return submitting.submit(drafting.start_draft(channel.account, definition), actor)


def starter_for(channel: Channel, name: str, language: str = "") -> Definition:
    """By default in the English that the account uses most."""
    library = starters(business_name(channel), language or usual_language(channel, "en"))
    if name not in library:
        raise Refusal(f"There is no such starter. Choose from: {', '.join(library)}.", field="starter")
    return library[name].definition


def usual_language(channel: Channel, prefix: str = "") -> str:
    used = Template.objects.filter(account=channel.account_id, language__startswith=prefix).values("language")
    commonest = used.annotate(count=Count("pk")).order_by("-count", "language").first()
    return commonest["language"] if commonest else "en"
