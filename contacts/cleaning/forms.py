from typing import Any

from django import forms
from django.contrib.postgres.forms import SimpleArrayField

MOST_DECIDED_AT_ONCE = 50


def _id_field() -> forms.IntegerField:
    return forms.IntegerField(min_value=0, max_value=2**62)


class DecisionForm(forms.Form):
    """One row's button names its own contact. The buttons below the table take those who are ticked."""

    seen_through = _id_field()
    contacts = SimpleArrayField(_id_field(), max_length=MOST_DECIDED_AT_ONCE)
    decision = forms.ChoiceField(choices=[("opt_out", "Opt out"), ("clear", "Not an opt-out")])

    @classmethod
    def of(cls, posted: Any) -> "DecisionForm":
        decision, _, one = posted.get("decision", "").partition(":")
        contacts = one or ",".join(posted.getlist("ticked"))
        return cls({"decision": decision, "contacts": contacts, "seen_through": posted.get("seen_through")})


class PairForm(forms.Form):
    one = _id_field()
    other = _id_field()
    decision = forms.ChoiceField(choices=[(name, name) for name in ("keep_one", "keep_other", "distinct")])
