from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from campaigns.lifecycle.deleting import delete_workspace, remove_everything
from crm.errors import Refusal
from crm.wakeups import isolated
from crm.workspaces.audit import Actor
from crm.workspaces.models import Workspace
from crm.workspaces.tenancy import in_workspace


class Command(BaseCommand):
    help = "Deletes a workspace with all that is in it. This cannot be undone."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug", help="as in its address, /w/SLUG/")
        parser.add_argument("--confirm", default="", metavar="SLUG", help="the same again")

    def handle(self, *args: Any, slug: str, confirm: str, **options: Any) -> None:
        workspace = Workspace.objects.filter(slug=slug, deleted_at=None).first()
        if workspace is None:
            raise CommandError(f"There is no workspace “{slug}”. Give the part of its address after /w/.")
        with in_workspace(workspace):
            try:
                delete_workspace(Actor("The operator"), confirm)
            except Refusal:
                raise CommandError(f"Nothing was deleted. To go ahead, add --confirm {slug}.") from None
            with isolated(f"Deleting workspace {workspace.pk}"):
                remove_everything(workspace)
        is_left = Workspace.objects.filter(pk=workspace.pk).exists()
        self.stdout.write(f"Deleted {slug}." + (" The worker will remove the last of its rows." if is_left else ""))
