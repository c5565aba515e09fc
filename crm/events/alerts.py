from django.db.models import QuerySet
from django.utils import timezone

from crm.events.models import Alert


def raise_alert(incident: str, title: str, advice: str, link: str = "") -> None:
    Alert.objects.update_or_create(
        incident=incident, closed_at=None, defaults={"title": title, "advice": advice, "link": link}
    )


def close_alert(incident: str) -> None:
    open_alerts().filter(incident=incident).update(closed_at=timezone.now())


def open_alerts() -> QuerySet[Alert]:
    return Alert.objects.filter(closed_at=None).order_by("-raised_at")
