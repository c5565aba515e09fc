"""When Meta lets a template be edited. Edits made in Meta's own manager count too, but only Meta knows of those."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from crm.pages.formats import in_full
from crm.whatsapp.models import Template
from crm.whatsapp.wording import template_status_label

EDITABLE = ("APPROVED", "REJECTED", "PAUSED")
DAY, MONTH, EDITS_A_MONTH = timedelta(hours=24), timedelta(days=30), 10


@dataclass(frozen=True)
class Allowance:
    # Why Meta would refuse an edit now; empty if it would not.
    obstacle: str = ""
    # Null when there is no limit.
    left: int | None = None


def edit_allowance(template: Template, now: datetime) -> Allowance:
    if template.status not in EDITABLE:
        status = template_status_label(template.status).text.lower()
        return Allowance(f"Meta takes edits only to an approved, rejected or paused template. This one is {status}.")
    if template.status != "APPROVED":
        return Allowance()
    counted = template.submissions.filter(was_approved=True, submitted_at__gt=now - MONTH)
    times = list(counted.order_by("-submitted_at").values_list("submitted_at", flat=True)[:EDITS_A_MONTH])
    left = EDITS_A_MONTH - len(times)
    if not left:
        again = in_full(max(times[-1] + MONTH, times[0] + DAY))
        return Allowance(f"Meta allows {EDITS_A_MONTH} edits in 30 days. The next can go on {again}.", left)
    if times and times[0] > now - DAY:
        return Allowance(f"Meta allows one edit in 24 hours. The next can go on {in_full(times[0] + DAY)}.", left)
    return Allowance(left=left)
