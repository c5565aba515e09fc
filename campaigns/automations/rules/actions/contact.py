"""Actions that change the contact."""

from rest_framework import serializers

from campaigns.automations import texts
from campaigns.automations.rules import parts, placeholders
from campaigns.automations.rules.actions.base import Action, Done
from campaigns.automations.rules.models import Firing
from campaigns.automations.rules.parts import Settings, Spec
from campaigns.automations.rules.triggers.base import Trigger
from campaigns.automations.rules.triggers.people import TagSettings
from campaigns.automations.sequences import enrolling
from campaigns.automations.sequences.messages import opening_key
from campaigns.automations.sequences.models import Sequence, SequenceStatus
from contacts.events import announce_tags
from contacts.fields.definitions import BUILT_IN_FIELDS, fields_by_name
from contacts.fields.values import checked_value, typed_values
from contacts.models import MAX_NAME_LENGTH, Contact
from contacts.tags import checked_tags
from crm.api.fields import IdField
from crm.errors import Refusal


class AddTag(Action):
    type, label, settings = "tag", "add a tag", TagSettings

    def words(self, spec: Spec) -> str:
        return f"add the tag “{spec['tag']}”"

    def perform(self, spec: Spec, firing: Firing, position: int) -> Done:
        contact, tag = firing.contact, spec["tag"]
        if tag in contact.tags:
            return Done(f"They had the tag “{tag}” already.")
        before, contact.tags = contact.tags, checked_tags([*contact.tags, tag])
        contact.save(update_fields=["tags", "updated_at"])
        announce_tags(contact.pk, before, contact.tags)
        return Done(f"Added the tag “{tag}”.", f"tag:{tag}")


class RemoveTag(Action):
    type, label, settings = "untag", "remove a tag", TagSettings

    def words(self, spec: Spec) -> str:
        return f"remove the tag “{spec['tag']}”"

    def perform(self, spec: Spec, firing: Firing, position: int) -> Done:
        contact, tag = firing.contact, spec["tag"]
        if tag not in contact.tags:
            return Done(f"They did not have the tag “{tag}”.")
        contact.tags.remove(tag)
        contact.save(update_fields=["tags", "updated_at"])
        return Done(f"Removed the tag “{tag}”.")


class FieldSettings(Settings):
    field = serializers.CharField(label="Field", max_length=MAX_NAME_LENGTH, help_text="A new name makes a new field.")
    value = serializers.CharField(label="Value", max_length=1000, style={"takes_values": True})


class SetField(Action):
    type, label, settings = "set_field", "set a field", FieldSettings

    def words(self, spec: Spec) -> str:
        return f"set “{spec['field']}” to “{spec['value']}”"

    def check(self, spec: Spec, trigger: Trigger) -> None:
        if spec["field"].casefold() in BUILT_IN_FIELDS:
            raise Refusal("A rule cannot change a name or a number. Choose one of your own fields.", field="field")
        placeholders.check_text(spec["value"], trigger, "value")
        if (field := fields_by_name().get(spec["field"].casefold())) and "{{" not in spec["value"]:
            try:
                checked_value(field, spec["value"])
            except Refusal as refusal:
                raise Refusal(refusal.message, field="value") from None

    def perform(self, spec: Spec, firing: Firing, position: int) -> Done:
        contact = firing.contact
        value = texts.fill(spec["value"], contact, firing.values)
        if not value.strip():
            raise Refusal(f"There was no value for “{spec['field']}”.")
        contact.fields |= typed_values({spec["field"]: value})
        contact.save(update_fields=["fields", "updated_at"])
        return Done(f"Set “{spec['field']}” to “{value[:100]}”.")


def _sequences() -> dict[str, str]:
    return parts.choices_of(Sequence.objects.exclude(status=SequenceStatus.STOPPED).order_by("name"))


class EnrolSettings(Settings):
    sequence = IdField(Sequence, label="Sequence", style={"choices": _sequences, "blank": "Choose…"})


class Enrol(Action):
    type, label, settings = "enrol", "start a sequence", EnrolSettings
    reaches_them = True

    def words(self, spec: Spec) -> str:
        return f"start them on {parts.name_of(Sequence, spec['sequence'])}"

    def perform(self, spec: Spec, firing: Firing, position: int) -> Done:
        sequence = Sequence.objects.filter(pk=spec["sequence"]).first()
        if sequence is None:
            raise Refusal("Its sequence has been deleted. Choose another in the rule.")
        enrolling.must_take_people(sequence)
        if not enrolling.enrol(sequence, Contact.objects.filter(pk=firing.contact_id), firing.rule.cause):
            raise Refusal(f"They had joined “{sequence}” already.")
        return Done(f"Started them on “{sequence}”.", opening_key(sequence, firing.contact_id))
