"""A campaign to everyone: its forecast, its first message, and how long a STOP waits while it is being queued."""

import statistics
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field

from django.db import connection
from django.test.utils import override_settings
from django.urls import reverse
from django.utils import timezone

from benchmarks.scale.building import DRAFT, LARGE, SMALL
from benchmarks.scale.growing import NAME
from benchmarks.scale.measuring import client_of, measured, print_heading, print_machine, print_row
from campaigns import launching
from campaigns.drafts import create_draft
from campaigns.models import Campaign
from contacts.models import Contact
from crm.sandbox import Number, Sandbox, SandboxServer
from crm.whatsapp.connecting import connect_channel
from crm.whatsapp.models import Channel, Template
from crm.workspaces.audit import PRODUCT
from crm.workspaces.changing import change_workspace
from crm.workspaces.models import Workspace
from crm.workspaces.tenancy import current_workspace, in_workspace
from deliveries.sending.dispatch import drain
from deliveries.webhooks import intake
from deliveries.webhooks.applying import apply_due_items

_FORECASTS = {"Forecast, by REST": "api:campaigns-forecast", "The page of the check before launch": "campaigns:detail"}
_REPEATS = 3
_SECONDS_BETWEEN_STOPS = 1


@dataclass
class Launch:
    """In seconds from asking for the launch, except for the lists."""

    first_message: float = 0
    queued: float = 0
    steps: list[float] = field(default_factory=list)
    stops: list[float] = field(default_factory=list)


def time_launch() -> None:
    print_machine()
    workspaces = [Workspace.objects.get(slug=slug) for slug in (SMALL, LARGE)]
    print_heading("Seconds", "Small", "Large", "Target")
    for label, name in _FORECASTS.items():
        print_row([f"{label}, slowest of {_REPEATS}", *(f"{_forecast(each, name):.2f}" for each in workspaces), 5])
    with sandbox() as meta, in_workspace(workspaces[-1]):
        launch = launch_to_everyone(meta, *draft_to_everyone(meta))
    for label, seconds, target in [
        ("First message at the sandbox", launch.first_message, 10),
        ("Everyone queued", launch.queued, ""),
        (f"Median of the {len(launch.steps)} steps under the lock", statistics.median(launch.steps), ""),
        ("Longest step", max(launch.steps), ""),
        (f"Slowest of {len(launch.stops)} STOPs meanwhile, from webhook to opt-out", max(launch.stops), 2),
    ]:
        print_row([label, "", f"{seconds:.2f}", target])


@contextmanager
def sandbox() -> Iterator[Sandbox]:
    # A seed that no connected number has, so that its ids are new.
    meta = Sandbox(seed=Channel.unscoped.count() + 1)
    with SandboxServer(meta, push_webhooks=False) as server, override_settings(SANDBOX_API_URL=server.url):
        yield meta


def draft_to_everyone(meta: Sandbox) -> tuple[Campaign, Number]:
    """From a new number. Quiet hours are turned off, so that it goes at any time of day."""
    change_workspace(PRODUCT, quiet_hours_start=None, quiet_hours_end=None)
    number = meta.add_number(throughput="HIGH")
    channel = connect_channel(PRODUCT, **number.credentials(), is_sandbox=True, set_webhook=False)  # type: ignore[arg-type]
    template = Template.objects.get(account=channel.account, name="weekly_offer")
    draft = create_draft(PRODUCT, name="Timed", channel=channel, template=template, variables={"1": NAME}, audience={})
    return draft, number


def launch_to_everyone(meta: Sandbox, campaign: Campaign, number: Number) -> Launch:
    """Three threads do the work of the three workers, until everyone is queued and a message has gone."""
    result, is_over, workspace, channel = Launch(), threading.Event(), current_workspace(), campaign.channel
    everyone = Contact.objects.count()
    people = iter(list(Contact.objects.filter(standing__opted_out_at=None).exclude(phone="").order_by("pk")[:2000]))

    def send() -> None:
        drain(channel, seconds=1)
        is_over.wait(0.1)

    def say_stop() -> None:
        person = next(people)
        number.receive_text(person.phone, "STOP")
        webhooks, heard = meta.take_webhooks(), time.monotonic()
        for webhook in webhooks:
            intake.receive(channel.webhook_key, webhook.body, webhook.signature)
        while not Contact.objects.filter(pk=person.pk, standing__opted_out_at__isnull=False).exists():
            if not apply_due_items(timezone.now()) and time.monotonic() - heard > 120:
                raise SystemExit("A STOP was not applied.")
        result.stops.append(time.monotonic() - heard)
        is_over.wait(_SECONDS_BETWEEN_STOPS)

    def keep_on(work: Callable[[], None]) -> None:
        with in_workspace(Workspace.objects.get(pk=workspace.pk)):
            while not is_over.is_set():
                work()
        connection.close()

    def step(work: Callable[[], object]) -> None:
        with measured() as cost:
            work()
        result.steps.append(cost.seconds)

    with ThreadPoolExecutor() as pool:
        began, workers = time.time(), [pool.submit(keep_on, work) for work in (send, say_stop)]
        try:
            step(lambda: launching.launch(campaign, PRODUCT))
            while not campaign.is_fully_queued:
                step(lambda: launching.queue_step(campaign, timezone.now()))
            result.queued = time.time() - began
            while not number.calls and time.time() - began < result.queued + 10:
                time.sleep(0.05)
        finally:
            is_over.set()
        for worker in workers:
            worker.result()
    assert campaign.batch is not None
    if not number.calls or campaign.batch.deliveries.filter(attempt=1).count() != everyone:
        raise SystemExit("Nothing was sent, or not everyone was queued.")
    result.first_message = number.calls[0].at - began
    return result


def _forecast(workspace: Workspace, name: str) -> float:
    client, times = client_of(workspace), []
    with in_workspace(workspace):
        draft = Campaign.objects.get(name=DRAFT)
    path = reverse(name, args=[draft.pk] if name.startswith("api:") else [workspace.slug, draft.pk])
    for _ in range(_REPEATS):
        with measured() as cost:
            if (status := client.get(path).status_code) != 200:
                raise SystemExit(f"{path} answered {status}.")
        times.append(cost.seconds)
    return max(times)
