import pytest

from contacts.importing.cells import Answer
from contacts.phones import phone_from_wa_id
from tests.contacts.importing.lists import EXPECTED, FILES, read_list

ANSWERS = {"yes": Answer.YES, "no": Answer.NO, None: Answer.UNKNOWN}
each_file = pytest.mark.parametrize("expected", EXPECTED, ids=lambda expected: expected["file"])


def read(expected):
    return read_list(FILES / expected["file"], expected["default_country"])


@each_file
def test_each_sample_gives_its_contacts(expected):
    result = read(expected)

    assert result.layout.has_phone == (expected["file_error"] is None)
    assert (result.layout.header_row or None) == expected["header_row"]
    assert set(result.people) == {person["phone"] for person in expected["contacts"] + expected["review"]}
    for person in expected["contacts"]:
        found = result.people[person["phone"]]
        assert result.rows[found.phone] == person["rows"]
        assert found.name == (person["name"] or "")
        assert found.answer == ANSWERS[person.get("consent", {}).get("whatsapp")]
        assert found.other_phones == person.get("other_phones", [])
        assert list(found.tags) == person.get("tags", [])
        for heading, value in person.get("fields", {}).items():
            assert found.fields[heading] == (value["day_first"] if isinstance(value, dict) else value)
        assert {phone_from_wa_id(alias) for alias in person.get("wa_id_aliases", [])} <= {found.phone}


@each_file
def test_each_sample_reports_its_bad_rows_and_no_others(expected):
    result = read(expected)

    assert [(problem.row, problem.value) for problem in result.rejected] == [
        (problem["row"], problem["value"]) for problem in expected["rejected"]
    ]
    for found, problem in zip(result.rejected, expected["rejected"], strict=True):
        assert found.cause in [problem["cause"], *problem.get("also_accept", [])]
    doubts = [heading for heading, order in expected["date_columns"].items() if order == "ambiguous"]
    assert [warning.column for warning in result.warnings if warning.cause == "ambiguous_date"] == doubts
    assert [(warning.row, warning.cause) for warning in result.warnings if warning.cause != "ambiguous_date"] == [
        (warning["row"], warning["cause"]) for warning in expected["warnings"] + expected["review"]
    ]
