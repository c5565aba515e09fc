"""Who is unreachable. The gate and cleaning share this one definition."""

from django.db.models import F, Q


def is_unreachable(to_contact: str = "") -> Q:
    """Meta answered 131026, and they have neither written nor been delivered to since.

    `to_contact` is the path to the contact from the rows being filtered, such as "contact__".
    """

    def person(lookup: str, value: object) -> Q:
        return Q(**{to_contact + lookup: value})

    since = F(f"{to_contact}standing__unreachable_at")
    return (
        person("standing__unreachable_at__isnull", False)
        & (person("last_replied_at", None) | person("last_replied_at__lt", since))
        & (person("last_delivered_at", None) | person("last_delivered_at__lte", since))
    )
