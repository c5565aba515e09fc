"""Links, samples and answers, as Meta's references describe them."""

import pytest

from campaigns.studio import submitting
from campaigns.studio.review import review_of
from crm.errors import Refusal
from crm.whatsapp.graph import Graph, GraphError
from crm.workspaces.audit import PRODUCT
from deliveries import singles
from tests.campaigns.studio.writing import draft_of
from tests.crm.media.examples import MP4, PDF, stored
from tests.shop import phone


def with_link(shop, placeholder):
    link = {"type": "URL", "text": "Track it", "url": "https://shop.example/{{" + placeholder + "}}"}
    parts = [{"type": "BODY", "text": "Your order has left."}, {"type": "BUTTONS", "buttons": [link]}]
    return shop.add_template(f"link_{placeholder}", parts, "UTILITY")


def test_the_end_of_a_link_is_encoded_once_and_carries_its_name(shop):
    numbered, named = with_link(shop, "1"), with_link(shop, "customer")
    for person, (template, typed, sent) in enumerate(
        [
            (named, "Peña", {"parameter_name": "customer", "text": "Pe%C3%B1a"}),
            (numbered, "a:b|c 50%", {"text": "a%3Ab%7Cc%2050%25"}),
            (numbered, "carts/7/recover?key=a%2Fb&step=2#top", {"text": "carts/7/recover?key=a%2Fb&step=2#top"}),
        ]
    ):
        singles.send_message(shop.channel, shop.contact(person).phone, template=template, variables={"button.0": typed})
        shop.work()
        assert shop.number.messages[person].body["template"]["components"][0]["parameters"] == [{"type": "text"} | sent]


def test_the_sandbox_refuses_a_link_that_is_not_encoded_or_not_named(shop):
    name, send = with_link(shop, "customer").name, {"messaging_product": "whatsapp", "to": phone(1), "type": "template"}
    for parameter, words in [({"text": "a"}, "name is missing"), ({"parameter_name": "customer", "text": "ñ"}, "URL")]:
        button = {"type": "button", "sub_type": "url", "index": 0, "parameters": [{"type": "text"} | parameter]}
        template = {"name": name, "language": {"code": "en_US"}, "components": [button]}
        with pytest.raises(GraphError, match=words):
            Graph.of(shop.channel).post(shop.channel.phone_number_id, "messages", **send, template=template)


def test_a_sample_of_a_type_that_meta_would_refuse_is_caught_in_the_editor(shop):
    for header, content, name, wanted in [
        ("document", b"Size guide", "sizes.txt", ["a PDF"]),
        ("video", MP4.replace(b"isom", b"3gp5"), "clip.3gp", ["an MP4"]),
        ("document", PDF, "sizes.pdf", []),
    ]:
        draft = draft_of(shop, header=header, header_file=str(stored(content, name).pk))
        expected = [f"Meta takes only {each} as the sample {header} for the top. Upload it as one." for each in wanted]
        assert [problem.message for problem in review_of(draft).obstacles] == expected


def test_a_template_stays_paused_when_meta_declines_without_an_error(shop):
    shop.number.set_template_status("weekly_offer", "PAUSED")
    shop.hear()
    shop.number.refuse_unpausing_because = "Its quality is still low."
    with pytest.raises(Refusal, match=r"still paused.*quality is still low"):
        submitting.unpause(shop.template(), PRODUCT)
    assert shop.template().status == "PAUSED"
