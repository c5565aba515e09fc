"""The end of opt-outs that rest only on a 131050, where a workspace has chosen it."""

from datetime import datetime, timedelta

from contacts import consent
from contacts.consent_settings.models import ConsentSettings
from contacts.models import Route, Standing
from crm.wakeups import stopping
from crm.workspaces.tenancy import in_workspace, lock_workspace

_PEOPLE_PER_STEP = 300


def lapse_bare_opt_outs(now: datetime) -> None:
    for chosen in ConsentSettings.unscoped.exclude(lapse_days=None).select_related("workspace"):
        with in_workspace(chosen.workspace):
            while _lapse_some(now) and not stopping.is_set():
                pass


def _lapse_some(now: datetime) -> bool:
    with lock_workspace():
        days = ConsentSettings.objects.get().lapse_days
        if days is None:
            return False
        due = Standing.objects.filter(opt_out_route=Route.META_ERROR, opted_out_at__lte=now - timedelta(days=days))
        return consent.lapse(list(due.values_list("digest", flat=True)[:_PEOPLE_PER_STEP]), days=days, now=now)
