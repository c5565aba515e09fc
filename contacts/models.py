from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.indexes import GinIndex
from django.db import models
from django.db.models import Q
from django.db.models.functions import Greatest
from django.utils import timezone as clock

import contacts.bulk.models
import contacts.checkouts.models
import contacts.cleaning.models
import contacts.consent_settings.models
import contacts.importing.models
import contacts.notes.models
import contacts.opt_out_lists.models
import contacts.orders.models
import contacts.sign_ups.models
import contacts.traces.models  # noqa: F401  Django looks for an app's models only here.
from crm.workspaces.tenancy import TenantModel

MAX_NAME_LENGTH = 200
MAX_TAG_LENGTH = 100


class Route(models.TextChoices):
    """How a yes or a no reached us."""

    IMPORT = "import", "an imported list"
    API = "api", "the API"
    STAFF = "staff", "a member of staff"
    REPLY = "reply", "their reply"
    BUTTON = "button", "a button in a message"
    PREFERENCES = "preferences", "WhatsApp's own settings"
    META_ERROR = "meta_error", "Meta (error 131050)"
    LIST = "list", "an uploaded opt-out list"
    FORM = "form", "a sign-up form"
    SETTING = "setting", "this workspace's settings"
    SHOPIFY = "shopify", "Shopify"


class ImportedInBulk(TenantModel):
    """Without the foreign key check that would look the same workspace up for each of a million rows.

    Each such table has an index of its own that starts with the workspace.
    """

    workspace = models.ForeignKey(
        "workspaces.Workspace", models.CASCADE, related_name="+", editable=False, db_index=False, db_constraint=False
    )

    class Meta:
        abstract = True


class Standing(TenantModel):
    """What stops messages to one address. Filed under the address's digest, so it outlives deletion and re-import.

    Most addresses have no row. A person with several addresses has the same standing at each.
    """

    digest = models.UUIDField(unique=True)

    blocked_at = models.DateTimeField(null=True, blank=True)
    opted_out_at = models.DateTimeField(null=True, blank=True)
    opt_out_route = models.CharField(max_length=20, choices=Route.choices, blank=True)
    # Their own latest yes. An opt-out from before it, arriving late, changes nothing.
    resumed_at = models.DateTimeField(null=True, blank=True)
    # A reply that may be an opt-out has waited for a person since then.
    review_since = models.DateTimeField(null=True, blank=True)
    # The latest 131026.
    unreachable_at = models.DateTimeField(null=True, blank=True)
    # The latest 131049, and the end of the hold that it caused.
    capped_at = models.DateTimeField(null=True, blank=True)
    capped_until = models.DateTimeField(null=True, blank=True)
    # 131049s since a marketing message last reached them.
    caps_in_a_row = models.PositiveIntegerField(default=0)

    class Meta:
        indexes = [
            models.Index(fields=["workspace"], condition=Q(review_since__isnull=False), name="doubts_to_review"),
            models.Index(fields=["workspace"], condition=Q(blocked_at__isnull=False), name="blocked_addresses"),
            models.Index(fields=["workspace", "opted_out_at"], condition=~Q(opted_out_at=None), name="opt_outs"),
        ]

    def __str__(self) -> str:
        return f"Standing of {self.digest}"

    @property
    def is_firmly_opted_out(self) -> bool:
        """By more than a bare 131050, which is the one opt-out that may lapse."""
        return self.opted_out_at is not None and self.opt_out_route != Route.META_ERROR


class OptOut(Standing):
    """Names the admin's list of opt-outs."""

    class Meta:
        proxy = True
        verbose_name = "opt-out"


class Contact(ImportedInBulk):
    # Canonical E.164. Empty when WhatsApp gave us only a user id.
    phone = models.CharField(max_length=16, blank=True)
    # The business-scoped user id that messages go to while there is no phone.
    user_id = models.CharField(max_length=140, blank=True)
    # crm.keys.address_digest of the phone, else of the user id.
    digest = models.UUIDField(unique=True)
    standing = models.ForeignObject(
        Standing, models.DO_NOTHING, from_fields=["digest"], to_fields=["digest"], null=True, related_name="contact"
    )
    # Both from the number, by contacts.phones.locate. Empty when unclear.
    country = models.CharField(max_length=3, blank=True)
    timezone = models.CharField(max_length=64, blank=True)

    name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    tags = ArrayField(models.TextField(), default=list, blank=True)
    # FieldDefinition.key -> value.
    fields = models.JSONField(default=dict, blank=True)
    created_at = models.DateTimeField(default=clock.now)
    updated_at = models.DateTimeField(auto_now=True)

    # Where they agreed; empty when there is no such record. Without a date, it is somebody's word: attested.
    opt_in_source = models.TextField(blank=True)
    opted_in_at = models.DateTimeField(null=True, blank=True)
    # Their own "no", on a list or when asked. A later list's blanket opt-in does not outweigh it.
    declined_at = models.DateTimeField(null=True, blank=True)

    first_delivered_at = models.DateTimeField(null=True, blank=True)
    last_delivered_at = models.DateTimeField(null=True, blank=True)
    last_read_at = models.DateTimeField(null=True, blank=True)
    last_replied_at = models.DateTimeField(null=True, blank=True)
    last_clicked_at = models.DateTimeField(null=True, blank=True)
    last_order_at = models.DateTimeField(null=True, blank=True)
    # A sign of life of any kind. Being delivered to is not one.
    last_engaged_at = models.GeneratedField(
        expression=Greatest("last_read_at", "last_replied_at", "last_clicked_at", "last_order_at"),
        output_field=models.DateTimeField(null=True),
        db_persist=True,
    )
    # Moved off the broadcast list as disengaged. A message from them undoes it.
    retired_at = models.DateTimeField(null=True, blank=True)
    # A colleague's phone. It skips the frequency cap, quiet hours, warm-up and trial waves.
    is_test_number = models.BooleanField(default=False)

    class Meta:
        constraints = [models.CheckConstraint(condition=~Q(phone="", user_id=""), name="contact_has_an_address")]
        indexes = [
            GinIndex(fields=["tags"], name="contacts_by_tag"),
            # Else the newest of a small workspace are looked for among the million of its neighbour.
            models.Index(fields=["workspace", "id"], name="contacts_of_a_workspace"),
            models.Index(fields=["workspace", "updated_at"], name="contacts_changed_since"),
            models.Index(fields=["workspace", "id"], condition=Q(retired_at__isnull=False), name="retired_contacts"),
            models.Index(fields=["workspace", "id"], condition=Q(is_test_number=True), name="test_numbers"),
        ]

    def __str__(self) -> str:
        return self.name or self.address

    @property
    def address(self) -> str:
        return self.phone or self.user_id

    @property
    def known_standing(self) -> Standing:
        """Their standing, or a clean one. Use select_related("standing") on lists."""
        try:
            return self.standing or Standing()
        except Standing.DoesNotExist:
            return Standing()

    @property
    def marketing(self) -> str:
        if self.known_standing.opted_out_at:
            return "opted_out"
        return "opted_in" if self.opt_in_source else "none"


class Alias(TenantModel):
    """Another address of a contact: a user id, an earlier number, or a WhatsApp id that differs from the number."""

    contact = models.ForeignKey(Contact, models.CASCADE, related_name="aliases")
    address = models.CharField(max_length=140)
    digest = models.UUIDField(unique=True)
    # When they gave this number up. Its operator may since have handed it to somebody else.
    left_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        verbose_name_plural = "aliases"

    def __str__(self) -> str:
        return self.address


class Source(TenantModel):
    """A list that contacts came from."""

    name = models.CharField(max_length=MAX_NAME_LENGTH)
    created_at = models.DateTimeField(default=clock.now)
    # The members up to this SourceMember id were on the list when it passed its trial waves, and skip them now.
    proven_through = models.BigIntegerField(default=0)
    # A person released the list from a hold then, so what happened earlier no longer counts against it.
    released_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["workspace", "name"], name="one_source_per_name")]

    def __str__(self) -> str:
        return self.name


class SourceMember(ImportedInBulk):
    """A contact's place on a list. Ids rise in the order of joining."""

    source = models.ForeignKey(Source, models.CASCADE, related_name="members", db_index=False, db_constraint=False)
    contact = models.ForeignKey(
        Contact, models.CASCADE, related_name="source_members", db_index=False, db_constraint=False
    )
    joined_at = models.DateTimeField(default=clock.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["contact", "source"], name="on_each_source_once")]
        indexes = [
            models.Index(fields=["source", "contact"], name="members_of_a_list"),
            models.Index(fields=["workspace"], name="members_in_a_workspace"),
        ]

    def __str__(self) -> str:
        return f"{self.contact} on {self.source}"


class FieldType(models.TextChoices):
    TEXT = "text"
    NUMBER = "number"
    DATE = "date"
    BOOLEAN = "boolean", "Yes or no"


class FieldDefinition(TenantModel):
    # Its first name. It never changes, as campaigns, segments and the API refer to it.
    key = models.CharField(max_length=MAX_NAME_LENGTH)
    # What it has been renamed to, if it has.
    label = models.CharField(max_length=MAX_NAME_LENGTH, blank=True, db_default="")
    type = models.CharField(max_length=10, choices=FieldType.choices, default=FieldType.TEXT)
    # While its values are being converted or deleted: the id of the last contact done.
    rewritten_through = models.BigIntegerField(null=True, blank=True)
    is_deleted = models.BooleanField(default=False, db_default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["workspace", "key"], name="one_field_per_key")]

    def __str__(self) -> str:
        return self.label or self.key


class ConsentAction(models.TextChoices):
    OPTED_IN = "opted_in", "Opted in"
    DECLINED = "declined", "Said no"
    WITHDRAWN = "withdrawn", "Opt-in taken back"
    OPTED_OUT = "opted_out", "Opted out"
    RESUMED = "resumed", "Resumed marketing"
    LAPSED = "lapsed", "Opt-out lapsed"
    BLOCKED = "blocked", "Blocked"
    UNBLOCKED = "unblocked", "Unblocked"
    DOUBTED = "doubted", "Wrote what may be an opt-out"
    CLEARED = "cleared", "Checked: not an opt-out"


class ConsentRecord(ImportedInBulk):
    """One line of the consent ledger. A trigger refuses any change but blanking the source and evidence."""

    digest = models.UUIDField(db_index=True)
    action = models.CharField(max_length=20, choices=ConsentAction.choices)
    route = models.CharField(max_length=20, choices=Route.choices)
    # When the person said so. Null for an attested opt-in, whose date nobody knows.
    at = models.DateTimeField(null=True, blank=True)
    # Where they agreed, for an opt-in.
    source = models.TextField(blank=True)
    evidence = models.TextField(blank=True)
    # The message, form or list of ours that it belongs to. It names nobody, so it outlives erasure.
    about = models.TextField(blank=True, default="", db_default="")
    recorded_by = models.TextField()
    recorded_at = models.DateTimeField(default=clock.now)

    class Meta:
        indexes = [models.Index(fields=["workspace", "recorded_at"], name="consent_changed_since")]

    def __str__(self) -> str:
        return f"{self.get_action_display()} through {self.get_route_display()}"
