"""A workspace with one of everything, and a marker in every text that a user or a customer can write."""

import io
from decimal import Decimal

from django.contrib import admin
from django.utils import timezone

from campaigns.segments.saving import create_segment
from contacts.bulk.models import BulkJob
from contacts.identity import digest_of
from contacts.importing.imports import ListDetails, create_import, import_now
from contacts.models import Alias, FieldDefinition, Source
from contacts.notes.writing import add_note
from contacts.opt_out_lists.lists import upload_list
from contacts.opt_out_lists.running import advance_lists
from contacts.orders.recording import record_order
from contacts.sign_ups.entries import start_sign_up
from contacts.sign_ups.models import SignUpForm
from crm.events.alerts import open_alerts, raise_alert
from crm.whatsapp.models import Template
from crm.workspaces import invitations
from crm.workspaces.api_keys import create_api_key, revoke_api_key, workspace_keys
from crm.workspaces.audit import Actor
from crm.workspaces.models import Membership, Role, User
from crm.workspaces.tenancy import in_workspace
from deliveries.incidents.models import Incident
from deliveries.models import Delivery, Trial
from tests.access.features import FEATURES
from tests.campaigns.segments.definitions import group, when
from tests.conftest import OutsideClient, make_member, make_workspace
from tests.contacts.importing.lists import work_off
from tests.shop import Shop, phone


class Tenant:
    """`word` survives any escaping, so it shows a leak. `markup` survives none, so it shows text taken for HTML."""

    def __init__(self, slug, sandbox, more_text=""):
        self.word = f"{slug}marker"
        self.markup = f"<x-{self.word}"
        self.marker = f"{more_text}\"'>{self.markup} a=1>&"
        self.workspace = make_workspace(slug)
        self.workspace.name = self.marker
        self.workspace.save()
        with in_workspace(self.workspace):
            self.samples = self._team() | self._sending(sandbox) | self._consent()
            for feature in FEATURES:
                self.samples |= feature.samples(self) if hasattr(feature, "samples") else {}
            self.samples |= self._admin_rows()
        self.secrets = [self.shop.number.access_token, self.shop.number.app_secret, self.key, self.revoked_key]

    def arguments(self, name):
        """What fills an address."""
        assert name in self.samples, f"There is no sample {name!r}. Make one in tests/access/samples.py."
        sample = self.samples[name]
        return sample if isinstance(sample, dict) else {"pk": sample.pk}

    def _team(self):
        self.members = {role: make_member(self.workspace, role) for role in Role}
        User.objects.filter(pk__in=[user.pk for user in self.members.values()]).update(name=self.marker)
        owner = self.members[Role.OWNER]
        self.actor = Actor.of(owner)
        invitation, token = invitations.invite(owner, f"{self.word}@example.com", Role.AGENT)
        self.revoked_key = create_api_key(self.actor, self.marker)
        revoke_api_key(self.actor, workspace_keys().get())
        self.key = create_api_key(self.actor, self.marker)
        raise_alert("sample", self.marker, self.marker)
        return {
            "member": Membership.objects.get(role=Role.VIEWER),
            "invitation": invitation,
            "invitation_link": {"token": token},
            "wrong_password_link": {"uidb36": str(owner.pk), "key": "not-the-key"},
            "key": {"prefix": workspace_keys().get(revoked=False).prefix},
            "alert": open_alerts().get(),
        }

    def _sending(self, sandbox):
        marker = self.marker
        shop = self.shop = Shop(sandbox, OutsideClient(), verified_name=marker)
        contact = shop.contact(1, name=marker, tags=[marker], fields={marker: marker}, source=marker)
        cell = '"' + marker.replace('"', '""') + '"'
        rows = [f"Name,Phone,{cell}", *(f"{cell},{number},{cell}" for number in [*map(phone, (1, 2, 3)), cell])]
        text, details = "\n".join(rows).encode(), ListDetails(marker, opt_in_source=marker)
        finished = import_now(io.BytesIO(text), f"{marker}.csv", details, self.actor)
        preview = create_import(io.BytesIO(text), f"{marker}.csv", details, self.actor, preview=True)
        work_off()

        sandbox.recipient(phone(2)).fail_with = 131026
        campaign = shop.launch(name=marker, variables={"1": marker}, audience={"sources": [marker]})
        shop.work()
        shop.number.receive_text(phone(1), marker)
        shop.number.receive_text(phone(3), "STOP")
        shop.work()
        delivery = shop.rows(campaign)[1]
        Delivery.objects.filter(pk=delivery.pk).update(meta_message=marker)
        Template.objects.filter(name="hello_world").update(components=[{"type": "BODY", "text": marker}])
        draft = shop.draft(name=marker, variables={"1": marker}, audience={"tags": [marker]})
        conditions = [when("tag", "has", marker), when("list", "on", marker), when("campaign", "in", campaign.pk)]
        definition = group("any", *conditions, when("text_field", "is", marker, of=marker))
        times = dict.fromkeys(["began_at", "last_error_at", "failures_since", "held_at"], delivery.attempted_at)
        incident = Incident.objects.create(channel=shop.channel, meta_message=marker, **times)
        return {
            "incident": incident,
            "cut": {"pk": incident.pk, "slug": f"list-{delivery.source_id}"},
            "segment": create_segment(self.actor, name=marker, definition=definition),
            "channel": shop.channel,
            "webhook": {"key": shop.channel.webhook_key},
            "template": shop.template("hello_world"),
            "contact": contact,
            "field": FieldDefinition.objects.earliest("pk"),
            "note": add_note(contact, marker, self.actor),
            "other_number": Alias.objects.create(contact=contact, address=phone(9), digest=digest_of(phone(9))),
            "source": Source.objects.get(),
            "source_figure": {"pk": Source.objects.get(name=marker).pk, "figure": "sent"},
            "queue": {"slug": "unreachable"},
            "import": finished,
            "preview": preview,
            "campaign": campaign,
            "draft": draft,
            "trial": Trial.objects.create(batch=campaign.batch, source=Source.objects.get(name=marker), wave=1),
            "forecast_group": {"pk": draft.pk, "group": "everyone"},
            "delivery": delivery,
            "order": record_order(marker, phone=phone(1), number=marker, total=Decimal(5), currency="INR")[0],
            "bulk_job": BulkJob.objects.create(action="add_tag", tag=marker, description=marker, requested_by=marker),
        }

    def _consent(self):
        marker = self.marker
        listed = upload_list(io.BytesIO(f"Phone\n{phone(9)}\nx{marker}".encode()), f"{marker}.csv", "", self.actor)
        while advance_lists():
            pass
        form = SignUpForm.objects.create(name=marker, wording=marker, list_name=marker, channel=self.shop.channel)
        entry = start_sign_up(form, marker, "192.0.2.1", timezone.now())
        return {
            "opt_out_list": listed,
            "sign_up_form": form,
            "sign_up_link": {"token": form.token},
            "sign_up_code": {"token": form.token, "code": entry.code},
        }

    def _admin_rows(self):
        rows = {"app": {"app_label": "contacts"}}
        for model in admin.site._registry:
            if row := model._base_manager.filter(workspace=self.workspace).order_by("pk").last():
                rows[model._meta.label_lower] = {"object_id": row.pk}
        return rows
