"""Two web servers and three workers, each with a data folder of its own. They share PostgreSQL, Redis and a bucket."""

import math
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from itertools import cycle

import httpx
import psutil
import pytest
from django.db import connection

from crm.sandbox import QUIET, Sandbox, SandboxServer
from crm.workspaces.models import ApiKey
from tests.conftest import make_workspace
from tests.product import PATIENCE_SECONDS, Product, wait_until
from tests.servers import new_bucket, redis_server
from tests.shop import VARIABLES, phone

RATE = 80
# Campaigns leave a tenth of the portfolio's 1,000 for single messages.
LIMIT = 900


class Tenant:
    """A workspace's API, called as through a load balancer: each request goes to the next web server."""

    def __init__(self, slug, web_servers, http):
        _, key = ApiKey.objects.create_key(name="tests", workspace=make_workspace(slug))
        self._headers, self._servers, self._http = {"Authorization": f"Bearer {key}"}, cycle(web_servers), http

    def call(self, method, route, **options):
        url = f"{next(self._servers).url}/api/v1/{route}"
        response = self._http.request(method, url, headers=self._headers, **options)
        assert response.is_success, response.text
        return response.json()

    def import_people(self, numbers):
        rows = "Name,Phone\n" + "".join(f"Asha,{phone(number)}\n" for number in numbers)
        details = {"source": "Till", "country": "IN", "opt_in_source": "Checkout"}
        route = f"imports/{self.call('POST', 'imports/', data=details, files={'file': ('list.csv', rows)})['id']}/"
        wait_until(lambda: self.call("GET", route)["status"] in ("done", "failed"), "the import")
        assert self.call("GET", route)["created"] == len(numbers)

    def draft(self, number):
        """Connect the number, and return the route of a campaign from it to everyone."""
        known = {each["id"] for each in self.call("GET", "templates/")["results"]}
        channel = self.call("POST", "channels/", json=number.credentials())["id"]
        new = [each for each in self.call("GET", "templates/")["results"] if each["id"] not in known]
        template = next(each["id"] for each in new if each["name"] == "weekly_offer")
        details = {"channel": channel, "template": template, "variables": VARIABLES["weekly_offer"]}
        return f"campaigns/{self.call('POST', 'campaigns/', json=details | {'name': 'Sale', 'audience': {}})['id']}/"


@pytest.fixture
def meta():
    sandbox = Sandbox(crowd=QUIET)
    sandbox.latency = 0.05
    with SandboxServer(sandbox) as server:
        yield server


@pytest.fixture
def machines(transactional_db, meta, settings):
    """The web servers, and the workers."""
    make_workspace("first")
    database = "postgres://{USER}@/{NAME}?host={HOST}&port={PORT}".format(**connection.settings_dict)
    keys = {"MASTER_KEY": settings.MASTER_KEYS[0], "SECRET_KEY": settings.SECRET_KEY}
    with redis_server() as broker, ExitStack() as running:
        env = {"DATABASE_URL": database, "CELERY_BROKER_URL": broker, "GRAPH_API_URL": meta.url} | keys | new_bucket()
        roles = ["web,scheduler", "web", "worker", "worker", "worker"]
        products = [Product(only=role, env=env, first_start=True) for role in roles]
        pool = running.enter_context(ThreadPoolExecutor(len(products)))
        running.callback(lambda: list(pool.map(Product.close, products)))
        list(pool.map(Product.start, products))
        yield products[:2], products[2:]


def is_calling(worker, port):
    with suppress(psutil.NoSuchProcess):
        sockets = [each for process in worker.descendants() for each in process.net_connections("tcp4")]
        return sum(bool(each.raddr) and each.raddr.port == port for each in sockets) > 1


def most_ahead_of_pace(calls):
    """Over any stretch of time, by how many calls the number outran its rate."""
    ahead, least = 0.0, math.inf
    for count, moment in enumerate(sorted(call.at for call in calls)):
        least = min(least, count - RATE * moment)
        ahead = max(ahead, count - RATE * moment - least)
    return ahead


def test_the_limit_the_pace_and_the_cap_hold_across_workers(machines, meta):
    web_servers, workers = machines
    first = meta.sandbox.add_number()
    first.messaging_limit = "TIER_1K"
    numbers = [first, *(meta.sandbox.add_number(portfolio_id=first.account.portfolio.id) for _ in range(2))]
    for number in numbers:
        # So that only the product keeps the pace.
        number.sends_per_second = math.inf

    def sent():
        return [call for number in numbers for call in number.calls]

    with httpx.Client(trust_env=False, timeout=PATIENCE_SECONDS) as http:
        shop, rival = (Tenant(slug, web_servers, http) for slug in ("shop", "rival"))
        shop.import_people(range(400))
        rival.import_people(range(1000, 2000))
        # Two of the shop's numbers race for the same people, and all three for the portfolio's limit.
        campaigns = [(each, each.draft(number)) for each, number in zip((shop, shop, rival), numbers, strict=True)]
        for tenant, route in campaigns:
            tenant.call("POST", f"{route}launch/")

        # Whoever is sending leaves, so that the others must take over in mid-campaign.
        wait_until(sent, "the first message")
        leaver = wait_until(lambda: next((each for each in workers if is_calling(each, meta.port)), None), "a sender")
        assert leaver.stop() == 0

        def counts():
            return sum((Counter(tenant.call("GET", route)["counts"]) for tenant, route in campaigns), Counter())

        wait_until(lambda: len(sent()) >= LIMIT, "the limit to be reached")
        wait_until(lambda: counts()["delivered"] >= LIMIT, "the receipts")
        totals = counts()
        capped = shop.call("GET", "deliveries/?status=suppressed")["results"]
        waiting = rival.call("GET", "deliveries/?status=queued")["results"]

    assert (len(sent()), len({call.to for call in sent()})) == (LIMIT, LIMIT)
    # Calls may bunch up on their way, but never more than are in flight at once.
    assert max(most_ahead_of_pace(number.calls) for number in numbers) <= RATE + 2
    assert (totals["total"], totals["delivered"], totals["queued"] + totals["suppressed"]) == (
        1800,
        LIMIT,
        1800 - LIMIT,
    )
    assert {row["reason_code"] for row in capped} == {"frequency_cap"}
    assert {row["reason_code"] for row in waiting} == {"messaging_limit"}
    assert not any("Traceback" in machine.log() for machine in (*web_servers, *workers))
