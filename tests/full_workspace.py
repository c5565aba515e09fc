"""A workspace with rows in every table: the access walk's samples, and whatever those lack."""

import secrets
from datetime import timedelta

from django.apps import apps
from django.test import override_settings
from django.utils import timezone

from campaigns.automations.sequences.models import FormerMember, Intake, Passage
from campaigns.lifecycle.models import RetentionMark
from campaigns.models import Version
from campaigns.outgoing.endpoints import rotate_secret
from campaigns.outgoing.models import CampaignEnd
from contacts.bulk.models import BulkStep
from contacts.cleaning.models import DistinctPair, Referral
from contacts.consent_settings.models import ConsentSettings
from contacts.erasing import erase_contacts
from contacts.models import Contact
from contacts.shopify.connecting import save_store
from contacts.shopify.models import Store
from crm import keys
from crm.media.models import Upload
from crm.sandbox import QUIET, Sandbox, SandboxServer
from crm.workspaces import two_factor
from crm.workspaces.models import Authenticator, Role, User
from crm.workspaces.tenancy import in_workspace
from deliveries import days
from deliveries.inbox import attachments, presence, reading
from deliveries.incidents.models import RestartDay
from tests.access.samples import Tenant
from tests.conftest import ApiClient, OutsideClient
from tests.contacts.shopify import storefront
from tests.crm.media.examples import PNG
from tests.shop import phone

OUR_PACKAGES = ("crm", "contacts", "deliveries", "campaigns")


class FullTenant(Tenant):
    def __init__(self, slug, sandbox):
        super().__init__(slug, sandbox)
        self.api = ApiClient(self.workspace)
        with in_workspace(self.workspace):
            self._shopify()
            self._people()
            self._inbox()
            self._records()
            self._work_under_way()

    def _shopify(self):
        Store.objects.all().delete()
        shop = storefront.Storefront(self.api, OutsideClient())
        for secret in ("earlier-app-secret", "later-app-secret"):
            save_store(Store.objects.get(), self.actor, app_secret=secret)
        shop.tell("products/create", storefront.product())
        shop.tell("orders/create", storefront.order(40))
        shop.tell("fulfillments/create", storefront.fulfilment())
        shop.tell("customers/create", storefront.customer(41))
        shop.tell("customers/data_request", storefront.privacy(40, data_request={"id": 1}))

    def _people(self):
        erase_contacts(Contact.objects.filter(pk=self.shop.contact(50).pk), self.actor)
        older, newer = self.shop.contact(51), self.shop.contact(52)
        DistinctPair.objects.create(older=older, newer=newer)
        Referral.objects.create(contact=newer, reason=self.marker, at=timezone.now())
        ConsentSettings.objects.create(opt_out_keywords=["enough"])
        FormerMember.objects.create(sequence=self.samples["sequence"], digest=older.digest)
        passed_over = {"contact_ids": [newer.pk], "cause": "tag", "were_awaiting": True, "starts": False}
        Intake.objects.create(sequence=self.samples["sequence"], **passed_over)
        self.api.ok("POST", "contacts/", {"phone": phone(53)}, **{"Idempotency-Key": "sample"})
        user, secret = User.objects.create_user(f"careful@{self.workspace.slug}.example"), two_factor.new_secret()
        Authenticator.objects.create(user=user, encrypted_secret=keys.encrypt(secret), last_step=0)

    def _inbox(self):
        self.shop.handset(1).file(PNG, "image/png")
        self.shop.work()
        attachments.fetch_next(timezone.now())
        reading.mark_read(self.samples["conversation"])
        presence.look_in(self.samples["conversation"], self.samples["member"], timezone.now(), is_typing=True)

    def _records(self):
        now, samples = timezone.now(), self.samples
        days.count_days(self.shop.channel, now)
        rotate_secret(samples["webhook_endpoint"], self.actor, keep_old=True)
        samples["template_draft"].files.add(samples["stored_file"])
        Upload.objects.create(file=samples["stored_file"], channel=self.shop.channel, meta_id="1", expires_at=now)
        Version.objects.create(campaign=samples["draft"], template=self.shop.template("new_arrivals"))
        CampaignEnd.objects.update_or_create(campaign=samples["campaign"], defaults={"status": "done"})
        BulkStep.objects.create(job=samples["bulk_job"], contact_ids=[samples["contact"].pk])
        Passage.objects.create(enrolment=samples["enrolment"], step=samples["sequence_step"], result="taken", at=now)
        RestartDay.objects.create(
            incident=samples["incident"], number=1, began_at=now, allowance=300, quality_before="GREEN"
        )
        RetentionMark.objects.create()

    def _work_under_way(self):
        self.shop.message(51, "order_update")
        self.shop.launch(name="Scheduled", start_at=timezone.now() + timedelta(days=1))
        self.shop.handset(52).text("Is anybody there?")
        self.shop.hear()


def empty_tables():
    ours = [table for table in apps.get_models() if table.__module__.partition(".")[0] in OUR_PACKAGES]
    return [table._meta.label for table in ours if not table._base_manager.exists()]


def populate():
    """Two workspaces. Returns the ways into each."""
    with (
        SandboxServer(Sandbox(crowd=QUIET), push_webhooks=False) as server,
        override_settings(GRAPH_API_URL=server.url),
    ):
        tenants = [FullTenant(slug, server.sandbox) for slug in ("first", "second")]
    assert not empty_tables(), f"Give these rows in {__file__}: {empty_tables()}"
    return [_way_into(tenant) for tenant in tenants]


def _way_into(tenant):
    owner, password = tenant.members[Role.OWNER], secrets.token_urlsafe(12)
    with override_settings(PASSWORD_HASHERS=["django.contrib.auth.hashers.PBKDF2PasswordHasher"]):
        owner.set_password(password)
    owner.save(update_fields=["password"])
    return {"workspace": tenant.workspace.slug, "email": owner.email, "password": password, "api_key": tenant.key}
