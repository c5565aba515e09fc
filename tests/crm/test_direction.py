import pytest

from crm.direction import isolated, without_open_marks


@pytest.mark.parametrize(
    ("given", "kept"),
    [
        ("Asha\u202e replied", "Asha replied"),
        ("\u2069\u202cescaped\u202e", "escaped"),
        ("\u202eone\ntwo\u202c", "one\ntwo"),
        ("\u2067a\u202e\u2069", "a"),
        ("\u202b\u2066שלום\u2069\u202c", "\u202b\u2066שלום\u2069\u202c"),
    ],
)
def test_only_marks_with_a_partner_on_their_line_are_kept(given, kept):
    assert without_open_marks(given) == kept


@pytest.mark.parametrize(
    ("given", "shown"),
    [
        ("<p>Sent محمد علي 3 messages</p>", "<p>Sent <bdi>محمد علي</bdi> 3 messages</p>"),
        ("<h1> عرض 2027! </h1>", "<h1> <bdi>عرض 2027!</bdi> </h1>"),
        ("<p>דנה · +972 50 000</p>", "<p><bdi>דנה</bdi> · +972 50 000</p>"),
        ("<p>By צ&#x27;רלי today</p>", "<p>By <bdi>צ&#x27;רלי</bdi> today</p>"),
        ('<p dir="auto"><b>שלום</b> a\u202e</p>שלום', '<p dir="auto"><b>שלום</b> a</p><bdi>שלום</bdi>'),
        ('<option value="א\u202e" title="\u202e>">א\u202e</option>', '<option value="א\u202e" title=">">א</option>'),
        ("<textarea>שלום\u202e</textarea>", "<textarea>שלום\u202e</textarea>"),
    ],
)
def test_right_to_left_words_are_isolated_where_they_are_shown_and_never_where_they_are_data(given, shown):
    assert isolated(given) == shown
