from datetime import timedelta

import pytest
from django.utils import timezone

from contacts.grades import Grade
from contacts.models import Contact


@pytest.mark.parametrize(
    ("days_ago", "grade", "reason"),
    [
        ({"last_read_at": 28}, Grade.ACTIVE, "They read a message 28 days ago."),
        ({"last_order_at": 0, "last_read_at": 200}, Grade.ACTIVE, "They ordered within the last day."),
        ({"last_clicked_at": 29}, Grade.COOLING, "They tapped a button or a link 29 days ago, and nothing since."),
        ({"last_replied_at": 61, "last_delivered_at": 1}, Grade.QUIET, "They wrote to you 61 days ago"),
        ({"first_delivered_at": 61, "last_delivered_at": 1}, Grade.NEVER, "reached them for over 60 days"),
        ({"first_delivered_at": 5, "last_delivered_at": 1}, Grade.NEW, "have not responded yet"),
        ({"created_at": 5, "last_order_at": 300}, Grade.NEW, "were added less than 60 days ago"),
        ({}, Grade.NEW, "No message has reached them yet."),
    ],
)
def test_the_page_and_the_filter_agree_on_a_grade(shop, workspace, signed_in, api, days_ago, grade, reason):
    workspace.quiet_after_days = 60
    workspace.save()
    contact = shop.contact()
    times = {time: timezone.now() - timedelta(days=days) for time, days in ({"created_at": 400} | days_ago).items()}
    Contact.objects.update(**times)
    page = signed_in("viewer").get(f"/w/shop/contacts/{contact.pk}/").text
    assert (grade.label in page, reason in page) == (True, True)
    assert [each for each in Grade if api.ok("GET", f"contacts/?grade={each}")["results"]] == [grade]
