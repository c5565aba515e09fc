from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from crm.text import storable
from crm.workspaces.accounts import password_link
from crm.workspaces.models import User


class Command(BaseCommand):
    help = "Print a link at which somebody who has forgotten their password can choose a new one."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("email", metavar="EMAIL")

    def handle(self, *args: Any, email: str, **options: Any) -> None:
        user = User.objects.filter(email=storable(email).strip().lower()).first()
        if user is None:
            raise CommandError(f"Nobody has the address {email!r}. Check it on the workspace's Members page.")
        self.stdout.write(password_link(user))
