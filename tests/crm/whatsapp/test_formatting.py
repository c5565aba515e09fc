import pytest

from crm.whatsapp.templatetags.formatting import formatted


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("*20% off*, _today_ ~only~", "<strong>20% off</strong>, <em>today</em> <s>only</s>"),
        ("*_both_* and _*both*_", "<strong><em>both</em></strong> and <em><strong>both</strong></em>"),
        ("Use `*A*` or ```B\nC```", "Use <code>*A*</code> or <code>B\nC</code>"),
        ("*<b>Tom & Co</b>* <i>", "<strong>&lt;b&gt;Tom &amp; Co&lt;/b&gt;</strong> &lt;i&gt;"),
        ("`<b>`", "<code>&lt;b&gt;</code>"),
    ],
)
def test_whatsapps_marks_are_drawn_and_the_text_stays_text(text, html):
    assert formatted(text) == html


@pytest.mark.parametrize("text", ["2*3*4", "a * b * c", "shop.example/new_in_store", "*one\ntwo*", "**", "Terms*"])
def test_marks_that_whatsapp_ignores_are_shown_as_typed(text):
    assert formatted(text) == text
