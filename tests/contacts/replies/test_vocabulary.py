import pytest

from contacts.replies import Reading, rules
from contacts.replies.vocabulary import Vocabulary, vocabulary


def meanings_under(node):
    own = {meaning for meanings in node.meanings.values() for meaning in meanings}
    return own.union(*map(meanings_under, node.following.values()))


def test_the_word_lists_and_the_rules_name_the_same_meanings():
    tables = [table for table in vars(rules).values() if isinstance(table, rules.Rules)]
    in_rules = {name for table in tables for rule in table.rules for names, _ in rule for name in names}
    in_lists = meanings_under(vocabulary().phrases)
    assert in_rules - in_lists == {"question", "slip"}
    assert in_lists - in_rules == {"and", "filler", "polite"}


def test_every_bare_keyword_has_a_reading():
    assert set(vocabulary().keywords.values()) == {Reading.OPT_OUT, Reading.OPT_IN, Reading.REVIEW}


def test_a_phrase_with_two_meanings_in_one_language_is_refused():
    known = Vocabulary()
    known.add("en", ("halt",), ("stop",))
    with pytest.raises(ValueError, match=r"en\.toml gives “halt” two meanings"):
        known.add("en", ("halt",), ("thing",))
