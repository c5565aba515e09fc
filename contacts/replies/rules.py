"""Which meanings together make a request. The rules are alike for every language, so they ignore word order.

A rule holds when all its terms do: `a|b` needs either meaning, and `-a|b` needs neither. Capitals stand for the groups
below. `question` marks a clause that ends in a question mark; languages/README.md explains the other meanings.
"""

from collections.abc import Set

GROUPS = {
    "MAIL": "message|offer|offers",
    "NEGATION": "not|dont|no",
    "ANYMORE": "more|again",
    "OFF_TOPIC": "other|thing",
}


class Rules:
    def __init__(self, *rules: str) -> None:
        self.rules = [[self._parse(term) for term in rule.split()] for rule in rules]

    @staticmethod
    def _parse(term: str) -> tuple[frozenset[str], bool]:
        names = "|".join(GROUPS.get(name, name) for name in term.removeprefix("-").split("|"))
        return frozenset(names.split("|")), term.startswith("-")

    def match(self, said: Set[str]) -> bool:
        return any(all(names.isdisjoint(said) == absent for names, absent in rule) for rule in self.rules)


# What would be a request may be a question, a report or only half a request.
HEDGED = Rules("thing|why|didnt|if|limit|only|often|mistake|miss|keep|slip", "question -ask")

STOPS_MESSAGES = Rules(
    "unsubscribe -NEGATION",
    "stop MAIL|list|subscription -NEGATION",
    "cancel offers|subscription -NEGATION",
    "cancel message -this -NEGATION",
    "cancel message send -NEGATION",
    "cancel me list -NEGATION",
    "remove me MAIL|list|subscription -NEGATION",
    "remove number -NEGATION",
    "remove want list -NEGATION|this",
    "NEGATION want message|offers -sent",
    "NEGATION want offer ANYMORE|send|receive|me -sent",
    "NEGATION want list -stop|cancel|remove|unsubscribe",
    "NEGATION MAIL ANYMORE|send|dont -receive|sent|want",
)

# "No need to message" may mean just this once.
PERHAPS_ONCE = Rules("NEGATION -offer|offers|ANYMORE|this|list")

# Beside unknown words, a request counts only if it could hardly be about anything else.
FIRM = Rules(
    "MAIL ANYMORE send|want",
    "stop message",
    "stop send offer",
    "send offers",
    "dont message more",
    "want message receive|this",
    "me|number unsubscribe|list|offers",
)

STOPS_SOMETHING = Rules(
    "stop -NEGATION|call",
    "remove me -NEGATION|call",
    "NEGATION send ANYMORE me|this|dont -call",
    "NEGATION want receive more|this -call",
    "no more this -want|receive|sent|call",
)

MAY_STOP = Rules(
    "doubt|unsubscribe",
    "sign|annoyed -OFF_TOPIC|keep",
    "annoyed|often message|offers",
    "annoyed|often offer|send|receive -thing",
    "stop|slip message|offers|list|send|sent|receive",
    "stop|slip offer -thing",
    "stop|slip|cancel|remove -OFF_TOPIC",
    "stop -thing|why|didnt",
    "stop why this -thing",
    "cancel|remove offers|subscription",
    "cancel|remove MAIL|number|list -thing",
    "remove me -thing",
    "remove me list",
    "hint message|offers|list|number|subscription -thing",
    "hint me this -thing",
    "list me|number -thing|add|keep|subscribe",
    "didnt more MAIL -thing|question|receive|send|sent",
    "didnt subscribe|want -OFF_TOPIC",
    "didnt subscribe|want MAIL -thing",
    "keep if",
    "only message thing",
    "limit offers -OFF_TOPIC",
)

# The negation belongs to "don't stop" or "don't miss", so it refuses nothing.
WANTS_MORE = Rules("miss -send|more", "keep -not|dont|more")

MAY_REFUSE = Rules(
    "NEGATION want|send message|offers",
    "NEGATION offers dont|message|only",
    "NEGATION ANYMORE message|offers -question|receive",
    "NEGATION ANYMORE send me -question",
    "NEGATION ANYMORE want receive -question",
    "NEGATION send|sent me this -thing",
    "NEGATION want|send|dont offer|list|subscribe|subscription -thing",
    "NEGATION want|send|sent ANYMORE -thing",
    "NEGATION want|send|sent -OFF_TOPIC",
    "NEGATION want receive -thing",
    "NEGATION ANYMORE receive -thing|question|report|offers",
    "NEGATION message|offers|list|subscribe -thing|question|receive",
    "NEGATION offer ANYMORE -thing|question|receive",
    "NEGATION offer|more -OFF_TOPIC|question|receive",
    "NEGATION more this|me -thing|question|receive",
)

# An opt-in holds no meaning but these.
OPT_IN_MEANINGS = frozenset(
    {"subscribe", "start", "add", "want", "send", "receive", "again", "ask"}
    | {"message", "offer", "offers", "list", "number", "me", "this"}
)

STARTS_MESSAGES = Rules(
    "subscribe",
    "start message|offers|receive",
    "start offer send|again",
    "want receive offers",
    "want receive MAIL again",
    "want offers again",
    "send offers again -this",
    "add me|number offers",
    "add me|number list again",
)

# The rest are about a whole reply.
TAKEN_BACK = Rules("limit|keep|joke")
ABOUT_MESSAGES = Rules("-OFF_TOPIC", "doubt", "MAIL annoyed|often")
COMPLAINS = Rules("annoyed MAIL -thing")
UNSURE_OPT_IN = Rules("if|limit|joke|dont|no", "thing -MAIL")
