"""What an established number usually sends in a day, as its owner states it. Warm-up starts from there."""

from crm.errors import Refusal
from crm.whatsapp.models import Channel
from crm.workspaces import audit
from crm.workspaces.tenancy import lock_workspace

MOST_IN_A_DAY = 100_000_000


def check_usual_volume(volume: int) -> None:
    if not 0 <= volume <= MOST_IN_A_DAY:
        message = f"The usual daily volume is a whole number from 0 to {MOST_IN_A_DAY:,}."
        raise Refusal(message, field="usual_daily_volume")


def state_usual_volume(channel: Channel, volume: int, actor: audit.Actor) -> None:
    check_usual_volume(volume)
    with lock_workspace():
        channel.refresh_from_db(fields=["usual_daily_volume"])
        if volume != channel.usual_daily_volume:
            change = f"from {channel.usual_daily_volume:,} to {volume:,}"
            audit.record(actor, "channel.volume_stated", f"Changed the usual daily volume of {channel} {change}")
            channel.usual_daily_volume = volume
            channel.save(update_fields=["usual_daily_volume"])
