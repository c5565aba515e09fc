"""The first step: a campaign's name and number, who it is for, and who is left out."""

from collections.abc import Iterable, Mapping
from datetime import timedelta
from typing import Any
from uuid import uuid4

from django import forms
from django.db.models import Count, F, Func, TextField
from django.forms.boundfield import BoundField
from django.utils import timezone

from campaigns import audience
from campaigns.doubts import doubtful_groups
from campaigns.models import Campaign
from campaigns.responses import FOLLOW_UPS
from campaigns.segments.saving import all_segments
from contacts.figures import Figures
from contacts.models import Contact, Source, SourceMember
from crm.text import storable
from crm.whatsapp.models import Channel, Template

_MOST_TAGS_OFFERED = 200
_OLDEST_SIZES = timedelta(days=1)
_PARTS = {"segments": "Segments", "sources": "Lists", "tags": "Tags"}
_EXCLUDED = {part: f"Not these {label.lower()}" for part, label in _PARTS.items()}
_EXCLUDED |= {"groups": "Not these groups", "templates": "Not those who had this in the past week"}


class AudienceForm(forms.Form):
    name = forms.CharField(label="Campaign name", max_length=200, help_text="Only your team sees this.")
    key = forms.CharField(required=False, max_length=64, widget=forms.HiddenInput)

    def __init__(self, data: Any, so_far: Mapping[str, Any]) -> None:
        """`so_far` has a draft's values. Without an `audience` among them, nobody is chosen yet."""
        given = so_far.get("audience", {"sources": []})
        connected_first = Channel.objects.order_by("-disconnected_at", "pk")
        self.channels = {channel.pk: channel for channel in connected_first}
        channel = so_far.get("channel") or next(iter(self.channels.values()), None)
        initial = {"name": so_far.get("name"), "channel": channel and channel.pk, "key": uuid4().hex}
        super().__init__(data, initial=initial | _as_initial(given))
        self.fields["channel"] = forms.TypedChoiceField(
            label="Send from",
            coerce=self._channel,
            choices=[(pk, str(each)) for pk, each in self.channels.items()],
            widget=forms.HiddenInput if len(self.channels) == 1 else None,
        )
        self.followed = Campaign.objects.filter(pk=given.get("follow_up", {}).get("campaign")).first()
        whom = [("chosen", "People in any segment, list or tag that I choose"), ("everyone", "Everyone")]
        if self.followed:
            whom = [(who, f"Those who {did} “{self.followed.name}”") for who, (did, _) in FOLLOW_UPS.items()] + whom
        self.fields["who"] = forms.ChoiceField(label="Who is it for?", choices=whom, widget=forms.RadioSelect)
        choices = self._choices()
        for prefix, labels in (("", _PARTS), ("not_", _EXCLUDED)):
            for part, label in labels.items():
                self.fields[prefix + part] = forms.MultipleChoiceField(
                    label=label, choices=choices[part], required=False, widget=forms.CheckboxSelectMultiple
                )

    def _channel(self, pk: str) -> Channel:
        return self.channels[int(pk)]

    def _choices(self) -> dict[str, list[tuple[Any, str]]]:
        lists = Source.objects.order_by("name").values_list("pk", "name")
        members, commonest_tags = sizes_of_lists_and_tags.recent(within=_OLDEST_SIZES).value
        tags = dict.fromkeys([*self.initial["tags"], *self.initial["not_tags"]], 0) | commonest_tags
        return {
            "segments": list(all_segments().order_by("name").values_list("pk", "name")),
            "sources": [(name, f"{name} ({members.get(pk, 0):,})") for pk, name in lists],
            "tags": [(tag, f"{tag} ({size:,})") for tag, size in sorted(tags.items())],
            "groups": [(name, title) for name, (title, _) in doubtful_groups(timezone.now()).items()],
            "templates": [
                (each.pk, str(each)) for each in Template.objects.filter(pk__in=self.initial["not_templates"])
            ],
        }

    @property
    def parts(self) -> list[BoundField]:
        return self._with_choices(_PARTS)

    @property
    def exclusions(self) -> list[BoundField]:
        return self._with_choices(f"not_{part}" for part in _EXCLUDED)

    def _with_choices(self, names: Iterable[str]) -> list[BoundField]:
        return [self[name] for name in names if len(self[name])]

    def audience(self) -> dict[str, Any]:
        """From what has been ticked so far, valid or not."""
        who, chosen = self["who"].value(), dict[str, Any]()
        if self.followed and who in FOLLOW_UPS:
            chosen = {"follow_up": {"campaign": str(self.followed.pk), "who": who}}
        elif who != "everyone":
            chosen = {part: self._ticked(part) for part in _PARTS}
            if len(chosen["segments"]) == 1:
                chosen["segment"] = chosen.pop("segments")[0]
        excluded = {part: ticked for part in _EXCLUDED if (ticked := self._ticked(f"not_{part}"))}
        return chosen | ({"exclude": excluded} if excluded else {})

    def _ticked(self, name: str) -> list[str]:
        return [storable(each) for each in self[name].value() or []]

    def clean(self) -> None:
        if self.cleaned_data.get("who") == "chosen" and not any(map(self._ticked, _PARTS)):
            self.add_error("who", "Tick at least one segment, list or tag, or choose Everyone.")


def _as_initial(given: audience.Audience) -> dict[str, Any]:
    initial: dict[str, Any] = {part: given.get(part, []) for part in _PARTS} | {"segments": audience.segment_ids(given)}
    initial |= {f"not_{part}": given.get("exclude", {}).get(part, []) for part in _EXCLUDED}
    who = "chosen" if given.keys() - {"exclude"} else "everyone"
    return initial | {"who": given.get("follow_up", {}).get("who", who)}


@Figures
def sizes_of_lists_and_tags() -> tuple[dict[int, int], dict[str, int]]:
    lists = SourceMember.objects.values_list("source").annotate(size=Count("*"))
    tags = Contact.objects.exclude(tags=[]).annotate(tag=Func(F("tags"), function="unnest", output_field=TextField()))
    commonest = tags.values_list("tag").annotate(size=Count("*")).order_by("-size")[:_MOST_TAGS_OFFERED]
    return dict(lists), dict(commonest)
