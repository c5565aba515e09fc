import json
from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import transaction

from crm.errors import Refusal
from crm.links import absolute_url
from crm.workspaces.accounts import password_link
from crm.workspaces.api_keys import create_api_key
from crm.workspaces.audit import PRODUCT
from crm.workspaces.creating import create_workspace, find_or_create_user
from crm.workspaces.tenancy import in_workspace


class Command(BaseCommand):
    help = "Make a workspace, its owner and an API key."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", metavar="NAME", help="the business's name")
        parser.add_argument("--owner", required=True, metavar="EMAIL", help="the owner's email address")
        parser.add_argument("--country", required=True, help="two letters, like IN")
        parser.add_argument("--timezone", required=True, help="like Asia/Kolkata")
        parser.add_argument("--json", action="store_true", help="print one JSON object and nothing else")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            with transaction.atomic():
                owner = find_or_create_user(options["owner"])
                workspace = create_workspace(options["name"], owner, options["country"], options["timezone"])
                with in_workspace(workspace):
                    api_key = create_api_key(PRODUCT, "First key")
        except Refusal as refusal:
            raise CommandError(refusal.message) from None
        if owner.has_usable_password():
            link = absolute_url(f"{settings.LOGIN_URL}?{urlencode({'next': workspace.home_path})}")
            advice = f"{owner} has a password already, and signs in with it at the link."
        else:
            link = password_link(owner)
            advice = f"{owner} chooses a password at the link, which works once, within three days."
        result = {"workspace": str(workspace.pk), "api_key": api_key, "password_link": link}
        if options["json"]:
            self.stdout.write(json.dumps(result))
            return
        for label, value in result.items():
            self.stdout.write(f"{label}: {value}")
        self.stdout.write(f"\n{advice} Copy the API key now: it is not shown again.")
