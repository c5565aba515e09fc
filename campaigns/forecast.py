"""Who will be sent to, and who will be left out and why. It asks the gate that sending asks."""

from collections import Counter
from datetime import datetime
from functools import reduce
from operator import or_

from campaigns import audience
from campaigns.models import Campaign
from campaigns.progress import totals_of
from crm.workspaces.tenancy import current_workspace
from deliveries import batches, filling
from deliveries.gate import Gate, Tally
from deliveries.intent import Intent
from deliveries.models import Exemption, Status
from deliveries.schedule import Schedule, spread
from deliveries.trials.outlook import Outlook, outlook


def gate_for(campaign: Campaign, now: datetime) -> Gate:
    """The gate as it will stand when the campaign starts, going by what is known now."""
    start = max(now, campaign.start_at or now)
    return Gate.for_contacts(
        Intent(campaign.channel, campaign.template, is_campaign=True, exemptions=frozenset(campaign.exemptions)),
        audience.members(campaign.audience, start),
        start,
        deadline=batches.expiry(campaign.deadline, start),
        values=filling.expressions(campaign.template, campaign.variables),
    )


def look_ahead(campaign: Campaign, now: datetime) -> tuple[Tally, Schedule, Outlook]:
    """The gate's tally, with those whose room or wave would come after the deadline counted as expired."""
    gate = gate_for(campaign, now)
    tally, deadline = gate.tally(), batches.expiry(campaign.deadline, gate.now)
    schedule = spread(gate.intent, tally.sendable, now=now, start=gate.now, deadline=deadline)
    if not schedule.limited_by:
        # The schedule's other assumptions are too rough to write anybody off.
        schedule.out_of_time = 0
    elif schedule.out_of_time:
        limiting = [gate.needs_room(budget) for budget in gate.budgets if budget.code in schedule.limited_by]
        need_no_room = gate.sendable().exclude(reduce(or_, limiting)).count()
        schedule.out_of_time = max(0, schedule.out_of_time - need_no_room)
    trials = Outlook()
    if current_workspace().trial_waves and Exemption.TRIAL_WAVES not in campaign.exemptions:
        trials = outlook(
            gate.sendable(), audience.source_of_member(campaign.audience), start=gate.now, deadline=deadline
        )
    # Those in the last waves are also the last to get room, so the two overlap.
    schedule.out_of_time = max(schedule.out_of_time, trials.out_of_time)
    return tally.with_expired(schedule.out_of_time), schedule, trials


def forecast(campaign: Campaign, now: datetime) -> Tally:
    if campaign.started_at is None:
        return look_ahead(campaign, now)[0]
    # Asked again, the gate would count this campaign's own messages against its recipients.
    totals = totals_of(campaign)
    suppressed: Counter[str] = Counter()
    for group in totals.groups:
        if group.status == Status.SUPPRESSED and group.reason_code:
            suppressed[group.reason_code] += group.people
    return Tally(totals.total - suppressed.total(), {}, dict(suppressed))
