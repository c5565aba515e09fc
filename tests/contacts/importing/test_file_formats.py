import csv
import io
import zipfile
from datetime import date

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from contacts.importing import limits, workbooks
from contacts.importing.limits import UnreadableFile
from crm.spreadsheets import inert
from tests.contacts.importing.lists import FILES

ASHA, RAVI = "+919876543210", "+919812345678"


def xlsx(**sheets):
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for name, cells in sheets.items():
        sheet = workbook.create_sheet(name)
        for address, value in cells.items():
            sheet[address] = value
    workbook.save(saved := io.BytesIO())
    return saved.getvalue()


def zipped(members):
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return saved.getvalue()


def ods(rows):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    table = "".join(f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>" for row in rows)
    spaces = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text"))
    body = f'<office:spreadsheet><table:table table:name="A">{table}</table:table></office:spreadsheet>'
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document {spaces}><office:body>{body}</office:body></office:document>",
        }
    )


@pytest.mark.parametrize(
    ("encoding", "country", "name"),
    [
        ("utf-8-sig", "IN", "आशा"),
        ("utf-16", "IN", "आशा"),
        ("utf-16-le", "IN", "आशा"),
        ("utf-16-be", "IN", "Zoë"),
        ("utf-32", "IN", "Zoë"),
        ("cp1252", "BR", "Conceição D’Ávila"),
        ("cp1252", "AE", "Zoë Müller"),
        ("mac_roman", "FR", "Hélène Müller"),
        ("cp1250", "PL", "Łukasz Żółć"),
        ("cp1254", "TR", "Ayşe Yılmaz"),
        ("cp1251", "RU", "Мария Иванова"),
        ("cp1256", "SA", "نورة القحطاني"),
        ("gb18030", "CN", "王小明"),
        ("cp932", "JP", "山田さくら"),
    ],
)
def test_names_survive_any_common_encoding(read, encoding, country, name):
    assert read(f"Name,Phone\r\n{name},{ASHA}\r\n".encode(encoding), country).names == {ASHA: name}


def test_the_first_accent_may_come_after_a_megabyte(read):
    text = "Name,Phone,Note\n" + f"Asha,{ASHA},{'x' * 30_000}\n" * 40 + f"José,{RAVI},\n"
    assert read(text.encode("cp1252")).names[RAVI] == "José"


def test_rows_pasted_from_windows_into_a_utf8_file_keep_their_accents(read):
    content = f"Name,Phone\nआशा,{ASHA}\n".encode() + f"José,{RAVI}\n".encode("cp1252")
    assert read(content).names == {ASHA: "आशा", RAVI: "José"}


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("above", ["", "sep={0}{1}", "Phone list, May{1}{1}", "Call us:{0}011 2345 6789{1}"])
def test_separators_line_ends_and_titles_make_no_difference(read, separator, line_end, above):
    text = io.StringIO()
    rows = [["NAME", "PHONE"], ["Rao, Asha; Dr", ASHA], [], ['Ravi "R" Jain', RAVI]]
    csv.writer(text, delimiter=separator, lineterminator=line_end).writerows(rows)

    result = read(above.format(separator, line_end) + text.getvalue())

    assert (result.names, result.rejected) == ({ASHA: "Rao, Asha; Dr", RAVI: 'Ravi "R" Jain'}, [])


@pytest.mark.parametrize(
    ("pasted", "names"),
    [
        ("9876543210\n9812345678", ["", ""]),
        ("9876543210, 9812345678", ["", ""]),
        ("Asha 98765 43210\nRavi - +91 98123 45678", ["Asha", "Ravi"]),
        ("1. Asha: 9876543210\n2. Ravi: 9812345678", ["Asha", "Ravi"]),
        ("Asha, 9876543210\n9812345678", ["Asha", ""]),
        ("Asha\t9876543210\n9812345678\tRavi", ["Asha", "Ravi"]),
    ],
)
def test_pasted_text_is_read_however_it_was_jotted_down(read, pasted, names):
    assert read(pasted).names == dict(zip([ASHA, RAVI], names, strict=True))


def test_what_our_exports_escape_comes_back_as_it_was(read):
    for name in ("=SUM(A1)", "+Plus", "-Dash", "@home", "'Tis", "'=Quoted"):
        assert read(f"Name,Phone\n{inert(name)},{ASHA}").names == {ASHA: name}


def test_nul_bytes_and_terminal_colours_are_dropped(read):
    assert read(f"Name,Phone\n\x1b[32mAs\0ha\x1b[0m,{ASHA}").names == {ASHA: "Asha"}


def test_a_version_4_card_gives_its_mobile_birthday_and_groups(read):
    card = (
        "begin:vcard\nVERSION:4.0\nN:Rao;Asha;;;\nBDAY:19900217\nCATEGORIES:myContacts,VIP\n"
        'TEL;TYPE=fax:01123456789\nTEL;VALUE=uri;TYPE="cell,voice":tel:+91-98765-43210\nend:vcard\n'
    )
    person = read(card).people[ASHA]
    assert (person.name, person.tags, person.other_phones) == ("Asha Rao", ("VIP",), [])
    assert person.fields == {"Birthday": "1990-02-17"}


def test_a_quoted_printable_name_survives_trailing_spaces(read):
    card = f"BEGIN:VCARD \nFN;CHARSET=UTF-8;ENCODING=QUOTED-PRINTABLE:Zo=C3= \n=AB \nTEL:{ASHA} \nEND:VCARD \n"
    assert read(card).names == {ASHA: "Zoë"}


def test_the_sheet_with_numbers_is_read_and_further_ones_are_named(read):
    customers = {"B3": "Phone", "C3": "Seen", "D3": "Kg", "B4": 9876543210, "C4": date(2026, 2, 3), "D4": 1.234}

    result = read(xlsx(Empty={}, Notes={"A1": "Read me"}, May=customers, June={"A1": "Phone", "A2": RAVI}), "DE")

    assert result.unread_sheets == ["June"]
    assert [person.fields for person in result.people.values()] == [{"Seen": "2026-02-03", "Kg": "1.2340"}]
    assert list(result.rows.values()) == [[4]]


def test_an_opendocument_sheet_is_read(read):
    assert read(ods([["Name", "Phone"], ["Asha", ASHA]])).names == {ASHA: "Asha"}


def test_an_old_excel_file_is_read(read):
    assert read((FILES / "old-excel.xls").read_bytes()).names == {ASHA: "Asha Rao", RAVI: "रवि"}


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "is empty"),
        (b"Name,Phone\n", "no contacts"),
        (b"%PDF-1.7\n", "not a list"),
        (b"<html><table><tr><td>9876543210", "save it as CSV"),
        (b'Name,Phone\n"Asha,9876543210\nRavi,9812345678\n', "Row 2 opens a quotation mark"),
        (b'Name,Phone\n"Asha,9876543210\n"Ravi",9812345678\n', "Row 2 opens a quotation mark"),
        (b"Name,Phone\n" + b"x" * 40_000 + b",9876543210", "Row 2 is too long"),
        (b"x" * 3_000_000, "Row 1 is too long"),
        (b"x," * 600, "more than 500 columns"),
        (b"PK\x03\x04 and then nothing", "damaged"),
        (zipped({"word/document.xml": "<p/>"}), "not a spreadsheet"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(read, content, words):
    with pytest.raises(UnreadableFile, match=words):
        read(content)


@pytest.mark.parametrize(
    ("module", "limit", "words"),
    [(limits, "MAX_ROWS", "more than 2 rows"), (limits, "MAX_FILE_BYTES", "larger than")],
)
def test_a_file_past_a_limit_is_refused(read, monkeypatch, module, limit, words):
    monkeypatch.setattr(module, limit, 2)
    with pytest.raises(UnreadableFile, match=words):
        read(f"Phone\n{ASHA}\n{RAVI}\n")


def test_a_spreadsheet_that_unpacks_too_far_is_not_opened(read, monkeypatch):
    monkeypatch.setattr(workbooks, "MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(UnreadableFile, match="unpacks to more than"):
        read(xlsx(Sheet={"A1": ASHA}))


def test_a_tiny_sheet_of_billions_of_cells_does_not_take_the_worker_down(read):
    with pytest.raises(UnreadableFile, match="Save the sheet"):
        read(xlsx(Sheet={"A1": ASHA, "XFD1048576": "far away"}))


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=150)
@given(
    st.binary(max_size=60) | st.lists(st.sampled_from([*",;\t\n\"\0'=é", "Phone", "Tags", ASHA, "1.5"])).map("".join)
)
def test_any_content_is_read_or_refused_but_never_crashes(read, content):
    try:
        assert all(phone.startswith("+") for phone in read(content).people)
    except UnreadableFile as refusal:
        assert str(refusal).endswith(".")
