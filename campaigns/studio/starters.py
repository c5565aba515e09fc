"""Templates to start from. Each names the business, and passes the format rules and the content check as it stands."""

from dataclasses import dataclass

from campaigns.studio.definition import Button, Card, Definition
from crm.whatsapp.models import Category, Channel

# The variables that the editor offers: name -> (label, example).
COMMON_VARIABLES = {
    "first_name": ("First name", "Mira"),
    "order_number": ("Order number", "1042"),
    "product": ("Product", "Indigo cotton kurta"),
    "amount": ("Amount", "1,499"),
    "date": ("Date", "14 March"),
    "discount": ("Discount", "15%"),
}


@dataclass(frozen=True)
class Starter:
    title: str
    purpose: str
    definition: Definition


def business_name(channel: Channel) -> str:
    name = channel.display_name or channel.workspace.name
    return " ".join(name.replace("{", "").replace("}", "").split())[:60].rstrip(".")


def starters(business: str) -> dict[str, Starter]:
    hello = f"Hi {{{{first_name}}}}, it's {business}."
    library = [
        _starter(
            "order_on_its_way",
            "Order update",
            "Tell a customer that their order has left.",
            Category.UTILITY,
            hello + " Your order {{order_number}} is on its way and should reach you by {{date}}. "
            "Reply here if anything needs to change.",
        ),
        _starter(
            "back_in_stock",
            "Back in stock",
            "Tell those who wanted something that it has returned.",
            Category.MARKETING,
            hello + " Good news: {{product}} is back in stock. Shall we keep one aside for you?",
            "Keep one for me",
            "Stop offers",
        ),
        _starter(
            "cart_reminder",
            "Cart reminder",
            "Remind someone of what they left. Meta counts this as marketing.",
            Category.MARKETING,
            hello + " You left {{product}} in your cart, and we have saved it for you. Can we help you decide?",
            "I have a question",
            "Stop offers",
        ),
        _starter(
            "win_back",
            "Win-back",
            "Invite a customer who has not ordered for a while.",
            Category.MARKETING,
            hello + " It has been a while, so take {{discount}} off your next order until {{date}}. "
            "Would you like to see what is new?",
            "Show me",
            "Stop offers",
        ),
        _starter(
            "cash_on_delivery",
            "Cash-on-delivery confirmation",
            "Check an order before you ship it, so that fewer come back.",
            Category.UTILITY,
            hello + " We have your order {{order_number}}, with {{amount}} to pay in cash on delivery. "
            "Please confirm it so that we can send it out.",
            "Confirm order",
            # A bare "Cancel" may mean "stop messaging me", and would hold back their marketing.
            "Cancel order",
        ),
    ]
    return {starter.definition.name: starter for starter in library}


def blank(kind: str, language: str) -> Definition:
    if kind == "carousel":
        return Definition(language=language, cards=[Card(buttons=[Button("link")]) for _ in range(2)])
    if kind == "authentication":
        return Definition(language=language, category=kind.upper(), expires_minutes=10)
    buttons = [Button("quick_reply", "Stop offers")] if kind == "marketing" else []
    return Definition(language=language, category=kind.upper(), buttons=buttons)


def _starter(name: str, title: str, purpose: str, category: Category, body: str, *replies: str) -> Starter:
    buttons = [Button("quick_reply", text) for text in replies]
    definition = Definition(name=name, category=category.value, body=body, buttons=buttons)
    definition.examples = {blank.key: COMMON_VARIABLES[blank.name][1] for blank in definition.blanks}
    return Starter(title, purpose, definition)
