import re
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
import time_machine
from django import forms
from django.conf import settings
from django.template import engines
from django.utils import timezone

from crm.errors import Refusal
from crm.pages.components import Segment, icon_names
from crm.pages.formats import percent
from crm.pages.refusals import refusal_on_form

NOON = datetime(2026, 3, 5, 12, tzinfo=UTC)
TEMPLATES = sorted(Path(settings.TEMPLATES[0]["DIRS"][0]).rglob("*.html"))


def rendered(source, **context):
    return engines["django"].from_string(source).render(context)


@pytest.mark.parametrize(
    ("zone", "words"), [("Asia/Kolkata", "5 Mar 2026, 17:30 IST"), ("America/Sao_Paulo", "5 Mar 2026, 09:00 UTC-03")]
)
def test_a_time_carries_its_zone(zone, words):
    with timezone.override(zone):
        assert rendered("{{ at|when }}", at=NOON) == f'<time datetime="2026-03-05T12:00:00+00:00">{words}</time>'


@pytest.mark.parametrize(("minutes", "words"), [(0, "just now"), (-130, "2\xa0hours ago"), (3000, "in 2\xa0days")])
@time_machine.travel(NOON, tick=False)
def test_ago_looks_both_ways(minutes, words):
    assert f">{words}</time>" in rendered("{{ at|ago }}", at=NOON + timedelta(minutes=minutes))


def test_missing_values_show_a_dash_and_zero_shows_zero():
    source = "{{ x|when }} {{ x|ago }} {{ x|number }} {{ x|percent }} {{ 0|number }} {{ 4500|number }}"
    assert rendered(source, x=None) == "– – – – 0 4,500"


@pytest.mark.parametrize(
    ("part", "whole", "words"),
    [(0, 9, "0%"), (1, 1000, "<1%"), (1, 3, "33%"), (999, 1000, ">99%"), (9, 9, "100%"), (0, 0, "–")],
)
def test_a_share_never_rounds_to_all_or_nothing(part, whole, words):
    assert percent(part, whole) == words


def test_a_bars_segments_lie_end_to_end():
    segments = [Segment("Delivered", 3, "good"), Segment("Capped", 0, "warn"), Segment("Failed", 1, "bad")]
    found = re.findall(r'x="([\d.]+)%" width="([\d.]+)%"', rendered("{% bar s %}", s=segments))
    assert [(float(x), float(width)) for x, width in found] == [(0, 75), (75, 25)]
    assert "Nothing yet" in rendered("{% bar s %}", s=segments[1:2])


@pytest.mark.parametrize(
    "source",
    [
        "{% badge text %}",
        "{% stat text text href=text note=text %}",
        "{% copy_field text text %}",
        "{% steps 1 text %}",
        "{% notice %}{{ text }}{% endnotice %}",
        "{% empty_state 'users' text %}{{ text }}{% endempty_state %}",
    ],
)
def test_text_stays_text(source):
    html = rendered(source, text='"><script>')
    assert "<script>" not in html
    assert "&quot;&gt;&lt;script&gt;" in html


def test_every_icon_that_a_template_names_exists():
    named = {name for path in TEMPLATES for name in re.findall(r'(?:{% icon |symbol=)"([\w-]+)"', path.read_text())}
    assert "home" in named
    assert named <= icon_names()


def test_no_template_holds_what_the_content_security_policy_would_block():
    blocked = re.compile(r"""\sstyle=["']|<style|\son[a-z]+=["']|\shx-on|<script(?![^>]*(src=|application/json))""")
    assert [path.name for path in TEMPLATES if blocked.search(path.read_text())] == []


class NameForm(forms.Form):
    name = forms.CharField(help_text="As on the <sign>.")


@pytest.mark.parametrize(("field", "key"), [("name", "name"), ("not_on_the_form", "__all__"), (None, "__all__")])
def test_a_refusal_is_shown_on_its_field_or_else_above_the_form(field, key):
    form = NameForm({"name": "Shop"})
    with refusal_on_form(form):
        raise Refusal("That is taken.", field=field)
    assert form.errors == {key: ["That is taken."]}
    assert "That is taken." in str(form)


def test_a_field_is_tied_to_its_label_help_and_error():
    html = str(NameForm({}))
    assert 'aria-describedby="id_name_helptext id_name_error"' in html
    for part in ['for="id_name"', 'id="id_name_helptext"', 'id="id_name_error"', "&lt;sign&gt;"]:
        assert part in html
