import pytest

from crm.events.outbox import handle_due_events
from tests.shop import text_from


class Rules:
    """Makes rules through the API, and reads their logs."""

    def __init__(self, api, shop):
        self.api, self.shop = api, shop

    def add(self, when, *then, **more):
        return self.api.ok("POST", "rules/", {"name": "A rule", "when": when, "then": list(then), **more})["id"]

    def template(self, name, **variables):
        return {"type": "send", "template": str(self.shop.template(name).pk), "variables": variables}

    def log(self, rule):
        return self.api.ok("GET", f"rules/{rule}/log/")["results"][::-1]

    def results(self, rule):
        return [line["result"] for line in self.log(rule)]

    def write(self, person, text, **extra):
        self.shop.tell(messages=[text_from(person, text, **extra)])
        handle_due_events()

    def work(self):
        """The second round takes in what the first one's messages led to."""
        self.shop.work()
        self.shop.work()


@pytest.fixture
def rules(api, shop):
    return Rules(api, shop)


def say(text, **more):
    return {"type": "send", "text": text, **more}


def tag(name):
    return {"type": "tag", "tag": name}


def keyword(*words, **more):
    return {"type": "keyword", "keywords": list(words), **more}


def from_event(name):
    return {"field": f"event.{name}"}
