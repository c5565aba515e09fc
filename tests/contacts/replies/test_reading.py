import csv
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from contacts.replies import Reading, read_reply

DATA = Path(__file__).parent / "data"
FILES = sorted(path.name for path in DATA.glob("*.csv"))


def labelled(name):
    with (DATA / name).open(encoding="utf-8", newline="") as file:
        return [(row["text"], row["expected"]) for row in csv.DictReader(file)]


def misread(replies):
    return [(text, expected, reading) for text, expected in replies if (reading := read_reply(text)) != expected]


def test_every_defining_example_is_read_exactly():
    assert misread(labelled("examples.csv")) == []


@pytest.mark.parametrize("name", FILES)
def test_no_labelled_reply_gets_a_serious_error(name):
    serious = [
        (text, expected, reading)
        for text, expected, reading in misread(labelled(name))
        if reading == "opt_in" or {expected, reading} == {"opt_out", "none"}
    ]
    assert serious == []


def test_nine_in_ten_labelled_replies_are_read_exactly():
    replies = [reply for name in FILES for reply in labelled(name)]
    assert len(misread(replies)) < len(replies) / 10


@pytest.mark.parametrize("retype", [str.upper, "\u200f*{}* 🙏".format, lambda text: text.replace(" ", "\u00a0 ")])
def test_case_markup_and_spacing_change_nothing(retype):
    assert misread((retype(text), expected) for text, expected in labelled("examples.csv")) == []


@pytest.mark.parametrize(
    "text",
    ["ＳＴＯＰ", "𝐒𝐓𝐎𝐏", "stoooop", "S.T.O.P", "~stop~", "st\u200bop", "تَوَقَّف", "توقـــف", "Don’t text me", "стоп"],
)
def test_an_opt_out_is_found_however_it_is_typed(text):
    assert read_reply(text) == Reading.OPT_OUT


@pytest.mark.parametrize("text", ["", "  \n", "\x00", "👍", "???", "thanks", "shop"])
def test_a_reply_that_says_nothing_about_messages_changes_nothing(text):
    assert read_reply(text) == Reading.NONE


@pytest.mark.parametrize(
    "text", ["start?", "don't subscribe me", "subscribe if it is free", "START 🛑", "I already subscribe"]
)
def test_an_opt_in_must_be_unmistakable(text):
    assert read_reply(text) != Reading.OPT_IN


@pytest.mark.parametrize("text", ["sotp", "step", "st0p", "berhneti"])
def test_a_near_miss_goes_to_review(text):
    assert read_reply(text) == Reading.REVIEW


def test_a_request_at_the_end_of_a_long_reply_is_found():
    assert read_reply("The parcel came and it is lovely. " * 118 + "Please stop sending offers") == Reading.OPT_OUT


@pytest.mark.parametrize("text", ["adiós club", "ADIOS CLUB!", "*Adios-club*, por favor 🙏"])
def test_a_workspaces_keyword_ignores_case_accents_punctuation_and_politeness(text):
    assert read_reply(text) == Reading.NONE
    assert read_reply(text, opt_out_keywords=["Adiós Club"]) == Reading.OPT_OUT
    assert read_reply(text, opt_in_keywords=iter(["Adiós Club"])) == Reading.OPT_IN


@pytest.mark.parametrize(("keyword", "text"), [("join", "can my sister join"), ("11", "1"), ("", ""), ("👍", "👎")])
def test_a_workspaces_keyword_must_be_the_whole_reply(keyword, text):
    assert read_reply(text, opt_in_keywords=[keyword]) == Reading.NONE


@pytest.mark.parametrize("keyword", ["bye", "👎", "0", "cancel"])
def test_a_workspaces_keyword_may_be_a_polite_word_an_emoji_or_a_doubtful_word(keyword):
    assert read_reply(keyword, opt_out_keywords=[keyword]) == Reading.OPT_OUT


def test_an_opt_out_beats_a_workspaces_opt_in_keyword():
    assert read_reply("stop", opt_in_keywords=["stop"]) == Reading.OPT_OUT
    assert read_reply("club", opt_in_keywords=["club"], opt_out_keywords=["club"]) == Reading.OPT_OUT


@given(st.text())
def test_no_text_before_it_hides_a_clear_opt_out(text):
    assert read_reply(f"{text}\nPlease stop sending me messages") in (Reading.OPT_OUT, Reading.REVIEW)
