"""Shortcuts for the studio's tests."""

from campaigns.studio import drafting, submitting
from campaigns.studio.definition import Definition
from crm.workspaces.audit import PRODUCT

BODY = "Hi {{1}}, it's Marigold. Your order {{2}} has left our workshop today."


def written(**parts):
    usual = {"name": "shipped", "language": "en_US", "category": "UTILITY", "body": BODY}
    return Definition(**usual | {"examples": {"1": "Mira", "2": "1042"}} | parts)


def draft_of(shop, **parts):
    return drafting.start_draft(shop.channel.account, written(**parts))


def approve(shop, draft):
    template = submitting.submit(draft, PRODUCT)
    shop.approve(template.name, language=template.language)
    template.refresh_from_db()
    return template


def at_meta(shop, name="shipped", language="en_US"):
    return shop.number.account.templates.get((name, language))
