import random
from collections import Counter
from datetime import UTC, timedelta
from itertools import product
from uuid import uuid4

from django.db import connection
from django.db.models import F, Q
from django.utils import timezone

from campaigns.reports.models import Credit
from contacts.models import Source
from contacts.orders.models import Order
from crm.workspaces.models import Workspace
from deliveries import tallying
from deliveries.filters import DeliveryFilter
from deliveries.models import Batch, Delivery, Happening, Status, Tally

TIMES = ["delivered_at", "read_at", "replied_at", "tapped_at", "clicked_at", "opted_out_at"]
SAME = ["batch_id", "source_id", "template_id", "status", "error_code", "country", "superseded", "unproven"]
SAME += ["is_marketing", "held_by_meta", "meta_refuses"]
DERIVED = ["day", "delivered_on", "was_sent", "in_waves", "reason_code", "price_category", "price_billable"]


class Churn:
    """Writes, changes and deletes messages and orders at random, many to a statement."""

    def __init__(self, shop, seed):
        self.shop, self.dice, self.now = shop, random.Random(seed), timezone.now()
        self.people = [shop.contact(number) for number in range(1, 7)]
        batches = [Batch.objects.create(channel=shop.channel, cause=f"rule:{n}", label="Any") for n in range(2)]
        self.choices = {
            "batch": [None, *batches],
            "contact": [None, *self.people],
            "source": [None, Source.objects.create(name="Fair")],
            "template": [None, shop.template()],
            "status": Status.values,
            "error_code": [None, 131026, 131049],
            "country": ["", "IN"],
            "rank": [0, 200_000_000],
            "verdict": [None, {"code": "opted_out", "waits": False}],
            "pricing": [None, {"category": "marketing", "billable": True}, {"category": "utility", "billable": False}],
            **{flag: [False, True] for flag in ("superseded", "unproven", "is_marketing", "held_by_meta")},
        }

    def moment(self):
        return self.now - timedelta(hours=self.dice.randrange(200), minutes=self.dice.choice([0, 0, 29, 30]))

    def values(self, share):
        values = {name: self.dice.choice(options) for name, options in self.choices.items()}
        values |= {name: self.dice.choice([None, self.moment(), self.moment()]) for name in ["attempted_at", *TIMES]}
        return {name: value for name, value in values.items() if self.dice.random() < share}

    def some(self, model, most):
        ids = list(model.objects.order_by("pk").values_list("pk", flat=True))
        return model.objects.filter(pk__in=self.dice.sample(ids, min(len(ids), self.dice.randint(1, most))))

    def step(self):
        given = {"workspace": self.shop.channel.workspace, "channel": self.shop.channel, "expires_at": self.now}
        alike = self.values(0.8)
        Delivery.objects.bulk_create(
            Delivery(key=str(uuid4()), digest=uuid4(), created_at=self.moment(), **given, **alike | self.values(0.1))
            for _ in range(6)
        )
        buyer = self.dice.choice(self.people)
        Order.objects.create(contact=buyer, external_id=uuid4(), placed_at=self.moment(), total=5, currency="INR")
        self.some(Delivery, 12).update(**self.values(0.2))
        self.some(Delivery, 2).delete()
        change = self.dice.choice([{"cancelled": True}, {"contact": buyer}, {"placed_at": self.moment()}, {"total": 9}])
        self.some(Order, 2).update(**change)


def recounted(zone):
    counts = Counter()
    for row in Delivery.objects.all():
        pricing = row.pricing or {}
        key = (
            *(getattr(row, name) for name in SAME),
            (row.attempted_at or row.created_at).astimezone(zone).date(),
            row.delivered_at and row.delivered_at.astimezone(zone).date(),
            row.attempted_at is not None,
            row.rank > 0,
            row.verdict and row.verdict["code"],
            pricing.get("category", ""),
            str(pricing.get("billable", "")).lower(),
        )
        counts.update((key, name) for name in ["id", *TIMES[1:]] if getattr(row, name))
    return dict(counts)


def tallied(counts):
    figures = [tallying.total(), *(tallying.total(name.removesuffix("_at")) for name in TIMES[1:])]
    return {
        (row[: -len(TIMES)], name): count
        for row in tallying.grouped(counts, SAME + DERIVED, *figures)
        for name, count in zip(["id", *TIMES[1:]], row[-len(TIMES) :], strict=True)
        if count
    }


def deserved_credit(window):
    found = {}
    for order in Order.objects.filter(cancelled=False):
        period = (order.placed_at - timedelta(days=window), order.placed_at)
        rivals = Delivery.objects.filter(contact=order.contact_id, batch__isnull=False, delivered_at__range=period)
        if best := rivals.order_by("-is_marketing", "-delivered_at", "-pk").first():
            found[order.pk] = (best.pk, best.batch_id, best.source_id, best.superseded, order.total)
    return found


def test_tallies_and_credits_equal_a_recount_whatever_is_written(shop, workspace, monkeypatch):
    churn = Churn(shop, seed=1)
    for _ in range(30):
        churn.step()
    churn.choices["source"][1].delete()
    Order.objects.order_by("pk").last().delete()
    tallying.sweep_tallies()

    assert not Tally.objects.filter(messages=0).exists()
    assert tallied(tallying.tallies()) == tallied(tallying.like_tallies(Delivery.objects.all()))
    assert tallied(tallying.tallies()) == recounted(workspace.zone)
    assert tallying.recount() == 0

    happened, kept = Counter(), Counter()
    for row in Delivery.objects.filter(Q(batch__isnull=False) | Q(attempted_at__isnull=False), superseded=False):
        times = {what: getattr(row, what).astimezone(UTC) for what in TIMES if getattr(row, what)}
        happened.update((row.batch_id, what, at.replace(minute=at.minute // 15 * 15)) for what, at in times.items())
    for row in Happening.objects.all():
        kept[row.batch_id, row.what, row.at] += row.messages
    assert kept == happened

    assert deserved_credit(1) != deserved_credit(90)
    for window in (1, 2, 3, 90):
        credits = Credit.objects.filter(shortest_window__lte=window, longest_window__gte=window)
        rows = credits.values_list("order", "delivery", "batch", "source", "superseded", "total")
        assert sorted(rows) == sorted((order, *rest) for order, rest in deserved_credit(window).items())

    for status, few in product(Status.values, (5, 60, 50_000)):
        monkeypatch.setattr(tallying, "QUICK_TO_GATHER", few)
        rows = Delivery.objects.filter(status=status, country="IN")
        assert set(tallying.within(rows, tallying.tallies().filter(status=status, country="IN"))) == set(rows)
    for moment in (churn.moment() for _ in range(10)):
        parts = tallying.sent_since(moment, Q(superseded=False))
        counted = sum(count for part in parts for _, count in tallying.grouped(part, ["status"], tallying.total()))
        assert counted == Delivery.objects.filter(attempted_at__gte=moment, superseded=False).count()


def test_a_filtered_list_holds_the_same_messages_as_a_plain_query(shop, signed_in, monkeypatch):
    churn = Churn(shop, seed=2)
    for _ in range(8):
        churn.step()
    Delivery.objects.filter(attempted_at__lt=F("created_at")).update(created_at=F("attempted_at"))
    monkeypatch.setattr(tallying, "QUICK_TO_GATHER", 10)
    moment, latest = churn.now - timedelta(days=4), Delivery.objects.filter(superseded=False)
    questions = [
        ({}, Q()),
        ({"since": moment}, Q(created_at__gte=moment)),
        ({"sent_since": moment, "source": "Fair"}, Q(attempted_at__gte=moment, source__name="Fair")),
        ({"sent_before": moment}, Q(attempted_at__lt=moment)),
        ({"changed_since": moment - timedelta(days=999)}, Q()),
        ({"milestone": "clicked"}, Q(clicked_at__isnull=False)),
        ({"reason_code": "opted_out"}, Q(verdict__code="opted_out")),
        ({"outcome": "left_out"}, Q(status__in=["suppressed", "cancelled"])),
    ]
    for asked, condition in questions:
        assert set(DeliveryFilter(asked, latest).qs) == set(latest.filter(condition)) != set(), asked

    Delivery.objects.update(verdict=None)
    churn.some(Delivery, 20).update(error_code=131026, superseded=False)
    listed = signed_in().get("/admin/deliveries/delivery/?error_code=131026&workspace=shop").context["cl"]
    assert listed.result_count == len(listed.result_list) == latest.filter(error_code=131026).count() > 0


def test_days_follow_a_change_of_zone(shop, workspace):
    churn = Churn(shop, 3)
    churn.step()
    workspace.timezone = "America/Los_Angeles"
    workspace.save()
    workspace = Workspace.objects.get(pk=workspace.pk)
    churn.step()
    assert tallying.count_of(Tally.objects.all()) == Delivery.objects.count()

    tallying.sweep_tallies()

    assert tallied(tallying.tallies()) == recounted(workspace.zone)
    assert {*Tally.objects.values_list("zone"), *Happening.objects.values_list("zone")} == {("America/Los_Angeles",)}


def test_a_zone_that_the_database_does_not_know_stops_no_message(shop, workspace):
    shop.contact()
    message = shop.message()
    with connection.cursor() as cursor:
        cursor.execute("UPDATE workspaces_workspace SET timezone = 'Mars/Tharsis'")

    Delivery.objects.filter(pk=message.pk).update(status=Status.SENDING, attempted_at=timezone.now())

    assert tallying.count_of(tallying.tallies().filter(status=Status.SENDING)) == 1
