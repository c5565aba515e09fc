"""The messaging limit: how many people a portfolio may start a conversation with in 24 hours."""

import re
from datetime import datetime

from django.db import transaction
from django.db.models import Q

from crm.whatsapp.events import announce_limit
from crm.whatsapp.models import Account, Portfolio
from crm.whatsapp.shapes import LARGEST_INTEGER, as_text

_UNLIMITED = ("TIER_UNLIMITED", "UNLIMITED", "-1")
_TIER = re.compile(r"(?:TIER_)?([0-9]+)([KM]?)")
_FACTORS = {"": 1, "K": 1000, "M": 1_000_000}


class LimitNotStated(Exception):
    """Meta named no limit, as with TIER_NOT_SET. That must never read as unlimited."""


def read_limit(*words: object) -> int | None:
    """The first limit that Meta's words state. None is unlimited."""
    for word in words:
        text = as_text(word, 30).upper()
        if text in _UNLIMITED:
            return None
        if (tier := _TIER.fullmatch(text)) and 0 < (people := int(tier[1]) * _FACTORS[tier[2]]) <= LARGEST_INTEGER:
            return people
    raise LimitNotStated


@transaction.atomic
def set_limit(portfolio_id: int, limit: int | None, at: datetime) -> None:
    at = at.replace(microsecond=0)
    not_newer = Q(limit_at=None) | Q(limit_at__lte=at)
    portfolio = Portfolio.objects.filter(not_newer, pk=portfolio_id)
    if earlier := portfolio.select_for_update(no_key=True).first():
        portfolio.update(messaging_limit=limit, limit_at=at)
        if earlier.messaging_limit != limit:
            announce_limit(portfolio_id, earlier.messaging_limit)


def shares_portfolio(account: Account) -> bool:
    """Whether another workspace sends under the same limit."""
    return Account.unscoped.filter(portfolio=account.portfolio_id).exclude(workspace=account.workspace_id).exists()
