import email
import email.policy
import socket
from datetime import timedelta

import pytest
from aiosmtpd.controller import Controller

from crm.events.alerts import close_alert, dismiss_alert, open_alerts, raise_alert, settle_alert
from crm.events.models import Alert, Event
from crm.events.outbox import handle_due_events
from crm.workspaces.audit import PRODUCT
from crm.workspaces.models import Role
from tests.conftest import make_member

ADMIN, OWNER = "admin@shop.example", "owner@shop.example"


class Mailbox:
    def __init__(self):
        self.received, self.refusals = [], {}

    async def handle_RCPT(self, server, session, envelope, address, options):
        envelope.rcpt_tos.append(address)
        return self.refusals.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):
        self.received.append((envelope.rcpt_tos, email.message_from_bytes(envelope.content, policy=email.policy.SMTP)))
        return "250 OK"

    def mail_for(self, address=OWNER):
        handle_due_events()
        return [message for recipients, message in self.received if address in recipients]


@pytest.fixture
def mailbox(settings, workspace, other_workspace, clock):
    """A real SMTP server, and a member in every role."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    server = Controller(Mailbox(), hostname="127.0.0.1", port=port)
    server.start()
    settings.EMAIL_URL, settings.EMAIL_HOST, settings.EMAIL_PORT = f"smtp://127.0.0.1:{port}", "127.0.0.1", port
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.PUBLIC_URL = "https://crm.example"
    for role in Role:
        make_member(workspace, role)
    make_member(other_workspace, Role.OWNER)
    yield server.handler
    server.stop()


def trouble(title="Meta is not answering"):
    raise_alert("trouble", title, "Look at the number.", "/w/shop/numbers/")


def test_admins_and_owners_get_one_email_for_an_incident(mailbox):
    for count in (9, 10, 1000):
        trouble(f"{count:,} were refused")
    [message] = mailbox.mail_for(OWNER)
    assert sorted(recipients for recipients, _ in mailbox.received) == [[ADMIN], [OWNER]]
    assert message["Subject"] == "Shop: 1,000 were refused"
    assert "https://crm.example/w/shop/numbers/" in message.get_content()


def test_a_dismissed_alert_stays_away_while_its_incident_lasts(mailbox, clock):
    trouble()
    assert len(mailbox.mail_for()) == 1
    dismiss_alert(open_alerts().get(), PRODUCT)
    for _ in range(5):
        clock.shift(timedelta(hours=12))
        trouble()
    assert (len(open_alerts()), len(mailbox.mail_for())) == (0, 1)
    clock.shift(timedelta(days=2))
    trouble()
    assert (len(open_alerts()), len(mailbox.mail_for())) == (1, 2)


def test_a_flapping_alert_is_one_incident_until_it_has_stayed_away(mailbox, clock):
    for _ in range(10):
        trouble()
        assert len(open_alerts()) == 1
        close_alert("trouble")
        clock.shift(timedelta(hours=1))
    assert (Alert.objects.count(), len(mailbox.mail_for())) == (1, 1)
    clock.shift(timedelta(hours=6))
    trouble()
    assert len(mailbox.mail_for()) == 2


def test_worse_news_is_told_once_even_after_a_dismissal(mailbox):
    trouble("Quality is medium")
    dismiss_alert(open_alerts().get(), PRODUCT)
    for rating in ("low", "medium", "low"):
        trouble(f"Quality is {rating}")
    assert (open_alerts().get().title, len(mailbox.mail_for())) == ("Quality is low", 2)


def test_trouble_that_a_person_dealt_with_is_new_when_it_returns(mailbox):
    trouble()
    dismiss_alert(open_alerts().get(), PRODUCT)
    settle_alert("trouble")
    trouble()
    assert (len(open_alerts()), len(mailbox.mail_for())) == (1, 2)


def test_a_name_cannot_add_a_header_or_a_reader(mailbox):
    trouble("“Diwali\r\nBcc: other@example.com\u2028 =?utf-8?q?=0A?= दिवाली” " + "is held " * 200)
    [message] = mailbox.mail_for()
    assert message["Bcc"] is None and not mailbox.mail_for("other@example.com")
    assert message["Subject"].strip().startswith("Shop: “Diwali Bcc: other@example.com = ?utf-8?q?=0A?= दिवाली”")
    assert len(message["Subject"].strip()) <= 200


def test_a_busy_mailbox_is_tried_again_and_nobody_else_gets_a_second_copy(mailbox, clock):
    mailbox.refusals[ADMIN] = "451 Try later"
    trouble()
    assert not mailbox.mail_for(ADMIN)
    mailbox.refusals.clear()
    clock.shift(timedelta(minutes=1))
    assert (len(mailbox.mail_for(ADMIN)), len(mailbox.mail_for(OWNER))) == (1, 1)


def test_an_address_that_is_refused_for_good_is_given_up(mailbox):
    mailbox.refusals[ADMIN] = "550 No such user"
    trouble()
    assert (len(mailbox.mail_for(OWNER)), Event.objects.count()) == (1, 0)


def test_without_email_nothing_is_queued(actor, settings):
    settings.EMAIL_URL = ""
    trouble()
    assert (len(open_alerts()), Event.objects.count()) == (1, 0)


def test_a_page_shows_only_the_newest_alert_and_their_own_page_shows_them_all(signed_in):
    for name in ("first", "second", "third", "fourth"):
        raise_alert(name, f"The {name} trouble", "")
    close_alert("first")
    elsewhere = signed_in("viewer").get("/w/shop/settings/").text
    assert (elsewhere.count("trouble"), "fourth" in elsewhere, "2 more alerts" in elsewhere) == (1, True, True)
    open_ones, earlier = signed_in("viewer").get("/w/shop/alerts/").text.split("Earlier alerts")
    assert (open_ones.count("trouble"), earlier.count("The first trouble")) == (3, 1)
