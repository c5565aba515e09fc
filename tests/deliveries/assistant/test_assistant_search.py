from benchmarks.assistant.scoring import score, shops_in
from deliveries.assistant.editing import try_question


def test_it_is_sure_only_when_one_answer_accounts_for_the_whole_message(answers):
    expected = {
        "delivry charges pls": "matched",
        "r u open tmrw": "matched",
        "how much is return shipping": "two_questions",
        "how much is delivery to Dubai": "uncovered_words",
        "i dont want to return an item": "negation",
        "my delivery is damaged": "complaint",
        "thanks a lot 🙏": "small_talk",
        "'); DROP TABLE x; -- & | !": "no_match",
        "delivery " * 50: "too_long",
    }
    assert {text: try_question(text).reason for text in expected} == expected


def test_on_the_tuning_shops_it_answers_most_of_what_it_could_and_nothing_wrongly(workspace):
    results = [result for shop in shops_in("tuning") for result in score(shop)]
    assert [each.message for each in results if each.mark == "wrong"] == []
    assert sum(each.mark == "right" for each in results) > 0.75 * sum(bool(each.expected) for each in results)
