import pytest

from contacts.importing.cells import Answer

ASHA, RAVI = "+919876543210", "+919812345678"


def column(read, heading, *values, country="IN"):
    """Each value on a row of its own; gives what was stored for each, and the warnings' causes."""
    rows = "".join(f"+91987654321{index}\t{value}\n" for index, value in enumerate(values))
    result = read(f"Phone\t{heading}\n{rows}", country)
    return [person.fields.get(heading) for person in result.people.values()], [w.cause for w in result.warnings]


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("firstName,lastName,phoneNumber", "Asha,Rao,{}"),
        ("FIRSTNAME,LASTNAME,MOBILENO", "Asha,Rao,{}"),
        ("Prénom,Nom,Téléphone", "Asha,Rao,{}"),
        ("Name,Vorname,Mobilnummer", "Rao,Asha,{}"),
        ("Nombre,Apellidos,Número de WhatsApp", "Asha,Rao,{}"),
        ("No,Nama Pelanggan,No. HP", "1,Asha Rao,{}"),
        ("Adı Soyadı,Cep Telefonu", "Asha Rao,{}"),
        ("Имя,Телефон", "Asha Rao,{}"),
        ("Customer,Contact", "Asha Rao,{}"),
        ("Nimi,Puhelin", "Asha Rao,{}"),
        ("Name,Puhelin", "Asha Rao,{}"),
        ("What is your name?,Your phone number (with country code)", "Asha Rao,{}"),
        ("Agent phone,Fax,Name,Phone verified,Phone", "9812345678,9812345678,Asha Rao,yes,{}"),
        ("Contact name,WhatsApp name,WhatsApp", "Asha Rao,ash,{}"),
        ("Name,Order ID,WhatsApp number for order updates", "Asha Rao,9812345678,{}"),
    ],
)
def test_the_name_and_phone_are_found_under_many_headings(read, header, row):
    result = read(f"{header}\n{row.format('98765 43210')}\n")
    assert (result.names, result.people[ASHA].other_phones, result.rejected) == ({ASHA: "Asha Rao"}, [], [])


def test_a_column_of_ids_is_not_taken_for_phones(read):
    assert not read("Name,Loyalty card\nAsha,9876543210\nRavi,9812345678\n").layout.has_phone


def test_without_a_header_a_first_row_with_no_number_is_reported_not_dropped(read):
    result = read("Raju Mobile Shop,\nAsha,9876543210\nRavi,9812345678\n")
    assert ([problem.row for problem in result.rejected], len(result.people)) == ([1], 2)


def test_brazils_postcode_is_not_turkeys_mobile(read):
    result = read("Nome;CEP;Celular\nAna;01310-100;(11) 96482-7153\n", "BR")
    assert (result.people["+5511964827153"].fields, result.warnings) == ({"CEP": "01310-100"}, [])


@pytest.mark.parametrize("country", ["AE", "ARE", "uae", "United Arab Emirates", "+971", "971.0", "9.71E+02"])
def test_a_rows_own_country_is_understood_in_any_form(read, country):
    assert list(read(f"Country,Phone\n{country},050 471 8263\n", "SA").people) == ["+971504718263"]


def test_a_country_that_we_do_not_know_is_reported(read):
    assert [w.cause for w in read("Country,Phone\nAtlantis,9876543210\n").warnings] == ["unknown_country"]


def test_the_number_marked_as_whatsapp_comes_first_and_a_bad_further_one_is_reported(read):
    result = read("Mobile,WhatsApp,Phone 2\n9812345678,9876543210,12345\n")
    assert result.people[ASHA].other_phones == [RAVI]
    assert [(warning.value, warning.cause) for warning in result.warnings] == [("12345", "too_short")]


def test_a_second_ending_after_a_slash_does_not_make_a_foreign_number(read):
    result = read("Phone\n98765-43210/12\n")
    assert (list(result.people), [warning.value for warning in result.warnings]) == ([ASHA], ["12"])


def test_an_area_code_in_its_own_column_completes_the_number(read):
    assert list(read("DDD;Celular\n11;96482-7153\n", "BR").people) == ["+5511964827153"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name,Phone\nA,12\n", "too_short"),
        ("9.19876E+11,A\n", "lost_digits"),
        ("Name,Phone\nTotal Gym,", "missing_phone"),
    ],
)
def test_a_file_without_one_good_number_still_reports_its_rows(read, text, cause):
    assert [problem.cause for problem in read(text).rejected] == [cause]


def test_a_column_without_a_heading_is_kept(read):
    assert read(f"Name,Phone\nAsha,{ASHA},Pune\n").people[ASHA].fields == {"Column 3": "Pune"}


def test_columns_with_the_same_heading_are_all_kept_even_if_it_is_numbered_already(read):
    heading = "a" * 94 + " (4)"
    result = read(f"Phone,{heading},{heading}_,{heading}\n{ASHA},one,two,three\n")
    assert list(result.people[ASHA].fields.values()) == ["one", "two", "three"]


def test_totals_and_repeated_headers_are_neither_contacts_nor_mistakes(read):
    result = read(f"Spent,Name,Phone\n5,Asha,{ASHA}\nSpent,Name,Phone\n7,Ravi,{RAVI}\n12,Total,\nExported on 3 May,,\n")
    assert (len(result.people), result.rejected) == (2, [])


@pytest.mark.parametrize(
    ("heading", "cell", "answer"),
    [
        ("WhatsApp opt-in", "Y", Answer.YES),
        ("WHATSAPPOPTIN", "1", Answer.YES),
        ("Acepta WhatsApp", "Sí", Answer.YES),
        ("Can we message you on WhatsApp?", "No thanks", Answer.NO),
        ("whatsapp_consent", "unsubscribed", Answer.NO),
        ("WhatsApp opt-in", "Yes! Sign me up", Answer.YES),
        ("WhatsApp opt-in", "Yes but only by email", Answer.UNCLEAR),
        ("WhatsApp opt-in", "normal", Answer.UNCLEAR),
        ("WhatsApp opt-in", "maybe", Answer.UNCLEAR),
        ("WhatsApp opt-in date", "2026-01-02", Answer.UNKNOWN),
        ("Opt-in", "yes", Answer.YES),
        ("marketing", "opted_in", Answer.YES),
        ("marketing", "opted_out", Answer.NO),
        ("marketing", "none", Answer.UNKNOWN),
        ("Opted out", "TRUE", Answer.NO),
        ("Opted out", "FALSE", Answer.UNKNOWN),
        ("Unsubscribed at", "2026-01-02", Answer.NO),
        ("Unsubscribed on", "25-03-2026", Answer.NO),
        ("Unsubscribed on", "2026/03/25", Answer.NO),
        ("Opted out", "25 Mar 2026", Answer.NO),
        ("Opt-out date", "March 25 2026 10:15", Answer.NO),
        ("Opt-out date", "46056", Answer.NO),
        ("Unsubscribed at", "0000-00-00 00:00:00", Answer.UNKNOWN),
        ("Unsubscribed at", "01/01/0001", Answer.UNKNOWN),
        ("Unsubscribed at", "1970-01-01T00:00:00Z", Answer.UNKNOWN),
        ("Unsubscribed", "Not unsubscribed", Answer.UNKNOWN),
        ("Unsubscribed", "Never", Answer.UNCLEAR),
        ("Opt-out date", "last spring", Answer.UNCLEAR),
        ("Stop", "Market Street", Answer.UNKNOWN),
        ("Blocked amount", "1250.50", Answer.UNKNOWN),
        ("Do not contact", "x", Answer.NO),
        ("Status", "Unsubscribed", Answer.NO),
        ("Status", "Inactive", Answer.UNKNOWN),
        ("Total offers used", "1", Answer.UNKNOWN),
        ("WhatsApp offers sent", "1", Answer.UNKNOWN),
        ("Deseja receber promoções?", "Não", Answer.NO),
        ("Consent", "ask her", Answer.UNCLEAR),
        ("Has WhatsApp", "yes", Answer.UNKNOWN),
        ("SMS opt-in", "yes", Answer.UNKNOWN),
        ("Unsubscribed from email", "yes", Answer.UNKNOWN),
    ],
)
def test_only_an_answer_about_whatsapp_offers_counts(read, heading, cell, answer):
    assert read(f"Phone,{heading}\n{ASHA},{cell}\n").people[ASHA].answer == answer


def test_a_yes_does_not_count_beside_a_refusal_that_cannot_be_read(read):
    result = read(f"Phone,WhatsApp opt-in,Unsubscribed\n{ASHA},yes,asked on the phone\n{RAVI},yes,\n")
    assert [person.answer for person in result.people.values()] == [Answer.UNCLEAR, Answer.YES]
    assert [warning.cause for warning in result.warnings] == ["unclear_consent"]


def test_beside_an_email_column_a_bare_opt_in_counts_only_as_a_no_and_says_so(read):
    result = read(f"Phone,Email,Opt-in\n{ASHA},a@example.com,yes\n{RAVI},r@example.com,no\n")
    assert [person.answer for person in result.people.values()] == [Answer.UNKNOWN, Answer.NO]
    assert [warning.cause for warning in result.warnings] == ["ambiguous_column"]


@pytest.mark.parametrize(
    ("cell", "stored"),
    [
        ("25-Mar-94", "1994-03-25"),
        ("March 25, 2026", "2026-03-25"),
        ("25 de março de 2026", "2026-03-25"),
        ("3/25/2026 12:05 AM", "2026-03-25T00:05:00"),
        ("2026-03-25 11:20:05 +0530", "2026-03-25T11:20:05+05:30"),
        ("46056", "2026-02-03"),
    ],
)
def test_dates_are_stored_in_one_form(read, cell, stored):
    assert column(read, "Last visit", cell) == ([stored], [])


@pytest.mark.parametrize(("country", "stored"), [("IN", "2026-04-03"), ("US", "2026-03-04")])
def test_an_ambiguous_date_follows_the_country_with_a_warning(read, country, stored):
    assert column(read, "Seen", "03/04/2026", country=country) == ([stored], ["ambiguous_date"])


def test_the_last_row_of_a_long_file_can_settle_the_date_order(read):
    result = read("Phone,Seen\n" + f"{ASHA},03/04/2026\n" * 1500 + f"{RAVI},12/25/2026\n")
    assert (result.people[ASHA].fields, result.warnings) == ({"Seen": "2026-03-04"}, [])


@pytest.mark.parametrize(
    ("cells", "stored", "warnings"),
    [
        (["₹1,23,456.50", "7", "n/a"], ["123456.50", 7, None], []),
        (["1.234", "89,90 €"], [1234, "89.90"], []),
        (["1,234"], [1234], ["ambiguous_number"]),
        (["5.0", "1.245E+04", "-3"], [5, 12450, -3], []),
        (["007", "12"], ["007", "12"], []),
        (["12", "a dozen"], ["12", "a dozen"], []),
    ],
)
def test_a_column_is_numbers_only_if_all_of_it_is(read, cells, stored, warnings):
    assert column(read, "Spent", *cells) == (stored, warnings)
