from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo


def quiet_until(now: datetime, zone: str, start: time, end: time) -> datetime | None:
    """When the quiet hours end, if they are on in that zone now. They may or may not span midnight."""
    local = now.astimezone(ZoneInfo(zone))
    clock = local.time()
    if not (start <= clock < end if start <= end else clock >= start or clock < end):
        return None
    day = local.date() + timedelta(days=1 if clock >= end else 0)
    return datetime.combine(day, end.replace(fold=local.fold), local.tzinfo).astimezone(UTC)
