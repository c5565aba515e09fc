import json
from typing import Any

from django.core.management.base import BaseCommand
from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from campaigns.demo.assistant import teach_assistant
from campaigns.demo.files import add_lookbook_picture
from campaigns.demo.history import SHOP_NAME, live_a_month, refresh_statistics
from crm.workspaces.audit import Actor
from crm.workspaces.changing import change_workspace
from crm.workspaces.creating import create_workspace
from crm.workspaces.models import User, Workspace
from crm.workspaces.tenancy import in_workspace
from deliveries.inbox.pretend_phone import reopen_windows

EMAIL = "demo@wellsent.example"


class Command(BaseCommand):
    help = "Makes the sample shop unless it is there, and prints how to sign in to it."

    def handle(self, *args: Any, **options: Any) -> None:
        # It comes from this data folder's own key, so no two installations share a password.
        password = salted_hmac("demo password", EMAIL, algorithm="sha256").hexdigest()[:12]
        with transaction.atomic():
            owner = User.objects.filter(email=EMAIL).first() or User.objects.create_user(EMAIL, name="Sample owner")
            if not owner.check_password(password):
                owner.set_password(password)
                owner.save()
            workspace = Workspace.objects.filter(is_sample=True, deleted_at=None).first() or _make_shop(owner)
        with in_workspace(workspace):
            reopen_windows(timezone.now())
        path = reverse("campaigns:home", args=[workspace.slug])
        self.stdout.write(json.dumps({"email": EMAIL, "password": password, "path": path}))


def _make_shop(owner: User) -> Workspace:
    workspace = create_workspace(SHOP_NAME, owner, "IN", "Asia/Kolkata", is_sample=True)
    with in_workspace(workspace):
        change_workspace(Actor.of(owner), quiet_hours_start=None, quiet_hours_end=None)
        live_a_month(Actor.of(owner))
        add_lookbook_picture()
        teach_assistant(Actor.of(owner))
    # A second one brings out the pages for an agency.
    create_workspace(f"{SHOP_NAME} Wholesale", owner, "IN", "Asia/Kolkata", is_sample=True)
    refresh_statistics()
    return workspace
