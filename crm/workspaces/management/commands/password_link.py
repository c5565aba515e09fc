from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from crm.errors import Refusal
from crm.workspaces.accounts import password_link, user_with


class Command(BaseCommand):
    help = "Print a link at which somebody who has forgotten their password can choose a new one."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("email", metavar="EMAIL")

    def handle(self, *args: Any, email: str, **options: Any) -> None:
        try:
            self.stdout.write(password_link(user_with(email)))
        except Refusal as refusal:
            raise CommandError(refusal.message) from None
