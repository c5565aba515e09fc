import random
import subprocess
import sys
from contextlib import suppress

import phonenumbers
import pytest
from hypothesis import given
from hypothesis import strategies as st

from contacts.phones import InvalidPhone, canonical_phone, locate, phone_from_wa_id, read_phone

REGIONS = sorted(phonenumbers.SUPPORTED_REGIONS)


@pytest.mark.parametrize(
    ("country", "stored", "spellings"),
    [
        ("IN", "+919876543210", ["98765 43210", "098765-43210", "919876543210", "0091 98765 43210", "९८७६५४३२१०"]),
        ("IN", "+919876543210", ["'+919876543210", '="9876543210"', "p:+919876543210", "https://wa.me/919876543210"]),
        ("IN", "+919876543210", ["9876543210.0", "9.87654321000E+09", "(+91) 98765 43210 (home)", "＋９１9876543210"]),
        ("BR", "+5541998765432", ["(41) 99876-5432", "41 9876-5432", "554198765432", "0 15 41 99876-5432"]),
        ("BR", "+554133285714", ["(41) 3328-5714", "554133285714", "41 3328-5714 ramal 12"]),
        ("MX", "+525541837296", ["55 4183 7296", "+52 1 55 4183 7296", "044 55 4183 7296", "5215541837296"]),
        ("AR", "+5491158372946", ["011 15-5837-2946", "11 5837-2946", "+54 11 5837 2946", "5491158372946"]),
        ("DE", "+491713920041", ["0171/3920041", "+49 (0)171 3920041", "491713920041"]),
        ("US", "+447852641937", ["011 44 7852 641937", "00447852641937", "447852641937"]),
        ("", "+971504718263", ["971504718263", "00971 50 471 8263", "\u202a+971\xa050\u2011471 8263\u202c"]),
    ],
)
def test_one_person_has_one_form(country, stored, spellings):
    assert {canonical_phone(text, country) for text in spellings} == {stored}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" ", "missing_phone"),
        ("9.19876E+11", "lost_digits"),
        ("9,19876E+11", "lost_digits"),
        ("983026471", "too_short"),
        ("94471583021234", "too_long"),
        ("9876543210 or 9876543211", "too_long"),
        ("0000000000", "invalid_number"),
        ("ask her son", "not_a_number"),
        ("9876543210@example.com", "not_a_number"),
    ],
)
def test_a_bad_number_is_refused_with_its_cause(text, cause):
    with pytest.raises(InvalidPhone) as refusal:
        canonical_phone(text, "IN")
    assert refusal.value.cause == cause


@pytest.mark.parametrize("kind", [phonenumbers.PhoneNumberType.MOBILE, phonenumbers.PhoneNumberType.FIXED_LINE])
def test_every_countrys_numbers_read_the_same_at_home_and_from_abroad(kind):
    for region in REGIONS:
        if example := phonenumbers.example_number_for_type(region, kind):
            e164 = phonenumbers.format_number(example, phonenumbers.PhoneNumberFormat.E164)
            national = phonenumbers.format_number(example, phonenumbers.PhoneNumberFormat.NATIONAL)
            readings = {canonical_phone(national, region), canonical_phone(e164, region), canonical_phone(e164)}
            assert readings == {phone_from_wa_id(e164[1:])}, region


@given(st.text("0123456789+ -()eE.,x\0٣", max_size=18) | st.text(max_size=20), st.sampled_from(REGIONS))
def test_any_text_is_refused_or_becomes_a_number_that_reads_back_unchanged(text, country):
    try:
        phone = canonical_phone(text, country)
    except InvalidPhone as refusal:
        assert str(refusal).endswith(".")
    else:
        assert canonical_phone(phone) == phone


def test_a_whatsapp_id_is_trusted_if_it_is_digits():
    assert phone_from_wa_id("554198765432") == "+5541998765432"
    assert phone_from_wa_id("15550001234") == "+15550001234"
    assert [phone_from_wa_id(text) for text in ("1234", "1" * 16, "IN.1349", "١٢٣٤٥٦")] == [None] * 4


@pytest.mark.parametrize(
    ("phone", "place"),
    [
        ("+12025550143", ("US", "America/New_York")),
        ("+14165550143", ("CA", "America/Toronto")),
        ("+18765550143", ("JM", "America/Jamaica")),
        ("+447852641937", ("GB", "Europe/London")),
        ("+353872649153", ("IE", "Europe/Dublin")),
        ("+61412345678", ("AU", "")),
        ("+18005550143", ("US", "")),
        ("+99912345", ("", "")),
    ],
)
def test_a_number_gives_its_country_and_a_zone_only_where_that_is_clear(phone, place):
    assert locate(phone) == place


def test_locating_does_not_load_the_large_geocoder_data():
    program = "import sys, contacts.phones as p; p.locate('+12025550143'); print('phonenumbers.geodata' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "False"


def test_the_short_cut_for_mobiles_reads_what_the_full_parser_would(monkeypatch):
    chance, written = random.Random(1), []
    for region in REGIONS:
        if example := phonenumbers.example_number_for_type(region, phonenumbers.PhoneNumberType.MOBILE):
            e164 = phonenumbers.format_number(example, phonenumbers.PhoneNumberFormat.E164)
            for kept in range(len(f"+{example.country_code}"), len(e164)):
                written.append(e164[:kept] + "".join(chance.choices("0123456789", k=len(e164) - kept)))

    def readings():
        found = {}
        for text in written:
            with suppress(InvalidPhone):
                found[text] = read_phone(text, "IN")
        return found

    quick = readings()
    monkeypatch.setattr("contacts.phones._plain_home_mobile", lambda *_: None)
    assert quick == readings()
