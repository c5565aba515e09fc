"""What several of the studio's pages show."""

from crm.whatsapp import content
from crm.whatsapp.models import Channel, Template, connected_channels


def example_preview(template: Template) -> content.Preview:
    return content.preview(template, {one.key: one.example for one in content.variables_of(template)})


def one_number_for_each_account() -> list[Channel]:
    """People know an account by its number."""
    return list(connected_channels().select_related("account").order_by("account", "pk").distinct("account"))
