"""A message that names a stored file goes only once Meta has its copy. Nothing here calls Meta."""

import re
from datetime import datetime

from django.db.models import Q, QuerySet, TextField, Value
from django.db.models.functions import Cast, Coalesce
from django.db.models.lookups import Regex

from crm.media.models import File, Upload
from crm.whatsapp import content, outgoing
from crm.whatsapp.models import Channel
from deliveries.facts import obey
from deliveries.intent import Intent
from deliveries.models import Delivery
from deliveries.wakeups import wake_uploader

_UNKNOWN_COPY = re.compile(r"media (attachment )?id", re.IGNORECASE)


class Luggage:
    """The files of some deliveries of one lane, and how far each is on its way to Meta."""

    def __init__(self, intent: Intent, deliveries: list[Delivery], now: datetime) -> None:
        self._channel, self._now = intent.channel, now
        variables = content.variables_of(intent.template) if intent.template else []
        self._keys = [variable.key for variable in variables if variable.is_media]
        ids = [content.file_id(reference) for delivery in deliveries for reference in self._named_by(delivery)]
        self._files = {file.reference: file for file in File.objects.filter(pk__in=set(ids))}
        uploads = Upload.objects.filter(channel=intent.channel, file__in=list(self._files.values()))
        self._uploads = {f"file:{upload.file_id}": upload for upload in uploads}
        self.copies: outgoing.Copies = {
            reference: (upload.meta_id, self._files[reference].name)
            for reference, upload in self._uploads.items()
            if upload.expires_at and upload.expires_at > now
        }

    def sort(self, deliveries: list[Delivery]) -> tuple[list[Delivery], list[Delivery]]:
        """Those that can go, and those that never can, now suppressed. For the rest, the uploads are asked for."""
        ready, refused, wanted = [], [], set()
        for delivery in deliveries:
            lacking = self._named_by(delivery) - self.copies.keys()
            if not lacking:
                ready.append(delivery)
            elif problem := next(filter(None, (self._problem(each, delivery) for each in sorted(lacking))), None):
                obey(delivery, {"code": "file_refused", "waits": False, "detail": problem})
                refused.append(delivery)
            else:
                wanted |= lacking
        for reference in wanted:
            self._ask_for(reference)
        return ready, refused

    def _named_by(self, delivery: Delivery) -> set[str]:
        values = (delivery.variables.get(key) or "" for key in self._keys)
        return {value for value in values if content.file_id(value)} | outgoing.files_in(delivery.content)

    def _problem(self, reference: str, delivery: Delivery) -> str:
        if reference not in self._files:
            return "The file has been deleted."
        upload = self._uploads.get(reference)
        # A message queued since the refusal gets a try of its own.
        return upload.problem if upload and upload.refused_at and upload.refused_at >= delivery.created_at else ""

    def _ask_for(self, reference: str) -> None:
        upload, _ = Upload.objects.get_or_create(file=self._files[reference], channel=self._channel)
        # It may have arrived since we looked.
        Upload.objects.filter(pk=upload.pk, due_at=None).exclude(expires_at__gt=self._now).update(due_at=self._now)
        wake_uploader()


def not_awaiting_a_file(due: QuerySet[Delivery], channel: Channel) -> QuerySet[Delivery]:
    """Rows that wait for an upload are passed over, so that they keep their place and hold nobody up."""
    on_their_way = Upload.objects.filter(channel=channel, due_at__isnull=False).values_list("file", flat=True)
    if not (ids := "|".join(map(str, on_their_way))):
        return due
    texts = [
        Coalesce(Cast(column, TextField()), Value(""), output_field=TextField()) for column in ("variables", "content")
    ]
    return due.filter(*(~Q(Regex(text, f'"file:({ids})"')) for text in texts))


def forget_lost_copies(channel: Channel, refusals: list[str]) -> None:
    """Meta no longer knows a media id before its time, so the next messages upload their files again."""
    if any(_UNKNOWN_COPY.search(words) for words in refusals):
        Upload.objects.filter(channel=channel).update(expires_at=None)
