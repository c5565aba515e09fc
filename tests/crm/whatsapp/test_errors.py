import csv
from importlib.resources import files

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crm.text import storable
from crm.whatsapp.errors import LONGEST_MESSAGE, MetaError, explain

CODES = [
    int(row["code"])
    for row in csv.DictReader(files("crm.whatsapp").joinpath("error_codes.csv").read_text().splitlines())
]


def test_all_78_codes_have_a_reason_of_their_own_and_a_next_step():
    explanations = [explain(code) for code in CODES]
    assert len({one.reason for one in explanations}) == len(CODES) == 78
    for one in explanations:
        assert one.known and one.title and one.advice.endswith(".")
        assert one.scope in ("person", "pair", "request", "template", "number", "account", "platform")
        assert one.retry in ("never", "after_fix", "later", "after_hold")


@pytest.mark.parametrize(
    ("code", "scope", "retry"),
    [(131049, "person", "after_hold"), (131050, "person", "never"), (131048, "number", "after_fix")],
)
def test_a_persons_cap_is_told_apart_from_an_opt_out_and_from_a_restricted_number(code, scope, retry):
    assert (explain(code).scope, explain(code).retry) == (scope, retry)


def test_every_permission_code_reads_like_200_and_keeps_its_number():
    assert (explain(299).code, explain(299).reason) == (299, explain(200).reason)
    assert not explain(300).known


def test_code_zero_is_an_error_of_its_own_and_not_a_missing_code():
    assert explain(0).known and not explain(None).known


def test_an_unknown_code_is_named_in_its_explanation():
    assert "999999" in explain(999999).reason


@pytest.mark.parametrize(
    ("error", "code", "message"),
    [
        ({"code": 7, "title": "Late", "message": "Late", "error_data": {"details": "Too old."}}, 7, "Late. Too old."),
        ({"code": "7", "title": "Undeliverable", "error_data": {"details": "undeliverable."}}, 7, "Undeliverable"),
        ({"code": 7, "title": "Bad", "message": "(#7) Bad", "error_user_msg": "Fix it"}, 7, "(#7) Bad. Fix it"),
        ({"code": 0, "error_data": "No\x00 token"}, 0, "No token"),
        ({"code": 2**40, "message": ["?"]}, None, ""),
        ("Bad gateway", None, "Bad gateway"),
    ],
)
def test_metas_words_are_kept_each_once(error, code, message):
    assert MetaError.parse(error) == MetaError(code, message)


KEYS = st.sampled_from(["code", "title", "message", "error_data", "details", "error_user_msg"])
LEAVES = st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.just("\x00\ud800long " * 900)


@given(st.recursive(LEAVES, lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner), max_leaves=8))
def test_an_error_of_any_shape_can_be_stored(error):
    parsed = MetaError.parse(error)
    assert parsed.code is None or 0 <= parsed.code < 2**31
    assert storable(parsed.message) == parsed.message and len(parsed.message) <= LONGEST_MESSAGE
