import json

from django.conf import settings
from django.core.management import BaseCommand


class Command(BaseCommand):
    """Takes the place of the sample shop, which is slow to build and has tests of its own."""

    def handle(self, **options):
        self.stdout.write("Some progress")
        self.stdout.write(json.dumps({"email": "a@example.com", "password": settings.SANDBOX_API_URL, "path": "/in/"}))
