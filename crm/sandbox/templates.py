"""Meta's copy of a template, and the sample shop's set that every new account starts with."""

import re
from dataclasses import dataclass, field

from .errors import Json

VARIABLE = re.compile(r"\{\{\s*(\w+)\s*\}\}")
CATEGORIES = ("MARKETING", "UTILITY", "AUTHENTICATION")


@dataclass(eq=False)
class Template:
    id: str
    name: str
    category: str
    components: list[Json]
    language: str
    status: str
    parameter_format: str
    previous_category: str | None = None
    correct_category: str | None = None
    quality: str = "UNKNOWN"
    rejected_reason: str = "INVALID_FORMAT"  # read only while it is rejected
    pauses: int = 0
    edited_at: list[float] = field(default_factory=list)  # while approved

    def component(self, kind: str) -> Json:
        return next((part for part in self.components if part["type"].upper() == kind), {})

    @property
    def buttons(self) -> list[Json]:
        return self.component("BUTTONS").get("buttons", [])

    def webhook_fields(self) -> Json:
        return {
            "message_template_id": int(self.id),
            "message_template_name": self.name,
            "message_template_language": self.language,
        }


def variables_in(text: str) -> list[str]:
    return list(dict.fromkeys(VARIABLE.findall(text)))


def check_shape(components: list[Json]) -> None:
    """Catch a test's slip when it adds the template, and not as a fault in some later send."""
    for part in components:
        if not isinstance(part, dict) or not isinstance(part.get("type"), str):
            raise ValueError(f'Each component must be an object with a "type", such as BODY, not {part!r}.')
        for button in part.get("buttons", []):
            if "type" not in button or (button["type"] == "URL" and "url" not in button):
                raise ValueError(f'Each button needs a "type", and a URL button a "url": {button!r}.')


def parameter_format_of(components: list[Json]) -> str:
    names = [name for part in components for name in variables_in(part.get("text", ""))]
    return "POSITIONAL" if all(name.isdigit() for name in names) else "NAMED"


def _body(text: str, *positional: str, **named: str) -> Json:
    body: Json = {"type": "BODY", "text": text}
    if positional:
        body["example"] = {"body_text": [list(positional)]}
    if named:
        examples = [{"param_name": name, "example": example} for name, example in named.items()]
        body["example"] = {"body_text_named_params": examples}
    return body


def _buttons(*buttons: Json) -> Json:
    return {"type": "BUTTONS", "buttons": list(buttons)}


def sample_templates() -> list[tuple[str, str, str, list[Json]]]:
    """Name, category, status and components."""
    stop = {"type": "QUICK_REPLY", "text": "Stop offers"}
    footer = {"type": "FOOTER", "text": "Tap Stop offers to opt out"}
    shop = "https://marigold.example"
    hello_world = [_body("Hello from Marigold & Co. This message confirms that we can reach you on WhatsApp.")]
    order_update = [
        _body("Hi {{1}}, your Marigold & Co order {{2}} is on its way. Reply here if you need help.", "Mira", "MC-1042")
    ]
    weekly_offer = [
        _body(
            "Hi {{1}}, this week at Marigold & Co: 15% off all hand-block printed kurtas, until Sunday. "
            "Reply with your size and we will keep one aside for you.",
            "Mira",
        ),
        footer,
        _buttons(stop),
    ]
    new_arrivals = [
        _body(
            "Hi {{first_name}}, new at Marigold & Co: handwoven cotton sarees and indigo cushion covers from Jaipur. "
            "We have only a few of each.",
            first_name="Mira",
        ),
        _buttons({"type": "URL", "text": "See what's new", "url": f"{shop}/new"}, stop),
    ]
    festive_sale = [
        {"type": "HEADER", "format": "TEXT", "text": "The festive sale is here"},
        _body(
            "Hi {{first_name}}, celebrate with Marigold & Co: take {{discount}} off clothing and home linen this week.",
            first_name="Mira",
            discount="20%",
        ),
        _buttons(
            {"type": "URL", "text": "Shop the sale", "url": shop + "/sale/{{1}}", "example": [f"{shop}/sale/festive"]},
            stop,
        ),
    ]
    lookbook = [
        {"type": "HEADER", "format": "IMAGE", "example": {"header_handle": [f"{shop}/samples/lookbook.jpg"]}},
        _body("Hi {{1}}, the new Marigold & Co lookbook is out. Tell us which piece you like best.", "Mira"),
    ]
    # Meta lists a copy-code button as a URL button.
    copy_code = "https://www.whatsapp.com/otp/code/?otp_type=COPY_CODE&code_expiration_minutes=10&code=otp"
    login_code = [
        _body("*{{1}}* is your verification code. For your security, do not share this code.", "123456")
        | {"add_security_recommendation": True},
        {"type": "FOOTER", "text": "This code expires in 10 minutes.", "code_expiration_minutes": 10},
        _buttons({"type": "URL", "text": "Copy code", "url": copy_code + "{{1}}", "example": [copy_code + "123456"]}),
    ]
    spring_preview = [
        _body("Hi {{1}}, be the first to see the Marigold & Co spring collection, in the shop from Friday.", "Mira"),
        _buttons(stop),
    ]
    return [
        ("hello_world", "UTILITY", "APPROVED", hello_world),
        ("order_update", "UTILITY", "APPROVED", order_update),
        ("weekly_offer", "MARKETING", "APPROVED", weekly_offer),
        ("new_arrivals", "MARKETING", "APPROVED", new_arrivals),
        ("festive_sale", "MARKETING", "APPROVED", festive_sale),
        ("lookbook", "MARKETING", "APPROVED", lookbook),
        ("login_code", "AUTHENTICATION", "APPROVED", login_code),
        ("spring_preview", "MARKETING", "PENDING", spring_preview),
    ]
