from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from crm.errors import Refusal
from crm.workspaces import two_factor
from crm.workspaces.accounts import user_with
from crm.workspaces.audit import Actor


class Command(BaseCommand):
    help = "Turn off two-factor sign-in for somebody who has lost both their app and their recovery codes."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("email", metavar="EMAIL")

    def handle(self, *args: Any, email: str, **options: Any) -> None:
        try:
            user = user_with(email)
            two_factor.turn_off(Actor("The command line"), user)
        except Refusal as refusal:
            raise CommandError(refusal.message) from None
        self.stdout.write(f"{user} can now sign in with their password alone, and set up a new app.")
