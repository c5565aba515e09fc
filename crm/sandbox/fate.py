"""What becomes of an accepted message: its statuses, and the person's answer."""

from .cloud import Sandbox
from .conversation import Conversation
from .crowd import REPLIES
from .errors import Json
from .outbox import Update
from .recipients import WAYS_TO_OPT_OUT
from .record import Message
from .seeding import draw, pick
from .template_checks import uses_sample_as_header
from .templates import Template

SECONDS_PER_DAY = 86_400
READ_AT_ONCE_SHARE = 0.1


class Journey:
    def __init__(
        self, sandbox: Sandbox, conversation: Conversation, message: Message, template: Template | None, endpoint: str
    ) -> None:
        self.sandbox = sandbox
        self.conversation = conversation
        self.person = conversation.person
        self.message = message
        self.template = template
        self.endpoint = endpoint
        self.marketing = template is not None and template.category == "MARKETING"
        self.day = int(message.at // SECONDS_PER_DAY)
        self.occasion = (sandbox.seed, self.person.key, message.template, self.day)
        self.pace = draw(*self.occasion, "pace")

    def updates(self) -> list[Update]:
        person, message, status = self.person, self.message, self.conversation.status
        if (code := self._failure()) is not None:
            return [status(message, "failed", self._after(0.2), error_code=code)]
        reaction = person.behaviour or self.sandbox.crowd.reaction(person, message.template, self.day, self.marketing)
        if reaction == "silent":
            return []
        pricing = self._pricing()
        sent = status(message, "sent", self._after(0.05), pricing)
        delivered = status(message, "delivered", self._after(0.25), pricing)
        if reaction not in ("reads", "replies", "opts_out"):
            return [sent, delivered]
        answer = self._answer(reaction, self._after(1))
        if person.behaviour is None and self.pace < READ_AT_ONCE_SHARE:
            # Meta skips `delivered` when the chat is open on the person's screen.
            return [sent, status(message, "read", self._after(0.25), pricing), *answer]
        return [sent, delivered, status(message, "read", self._after(0.75)), *answer]

    def _after(self, share_of_delay: float) -> float:
        return self.message.at + self.sandbox.crowd.delay * share_of_delay * (0.1 + 0.9 * self.pace)

    def _failure(self) -> int | None:
        person, conversation = self.person, self.conversation
        if (code := person.use_fault("fail_with")) is not None:
            return code
        if conversation.number.restricted_by == "webhook":
            return 131048
        if person.behaviour == "silent":
            return None
        window_is_open = conversation.window_is_open(self.message.at)
        if self.template is None and not window_is_open:
            return 131047
        if self.template and uses_sample_as_header(self.template, self.message.body["template"]):
            return 131053
        obstacle = self._obstacle()
        if obstacle == "unreachable":
            return 131026
        if not self.marketing:
            return None
        if obstacle == "stopped" or conversation.preference == "stop":
            return 131050
        in_paused_country = person.country == "US" and self.sandbox.us_marketing_paused
        return 131049 if in_paused_country or (obstacle == "capped" and not window_is_open) else None

    def _obstacle(self) -> str | None:
        """A test's word stands. The crowd's gives way to what the person has since done."""
        if self.person.behaviour:
            return self.person.behaviour
        obstacle = self.sandbox.crowd.obstacle(self.person, self.message.template, self.day)
        if obstacle == "unreachable" and self.person.key in self.conversation.number.last_heard:
            return None
        if obstacle == "stopped" and self.conversation.preference == "resume":
            return None
        return obstacle

    def _pricing(self) -> Json:
        message, category = self.message, self.template.category.lower() if self.template else "service"
        if message.pricing is None:
            category = "marketing_lite" if self.endpoint == "marketing_messages" else category
            message.pricing = self.conversation.number.meter.price(message, self.person.key, category)
        return message.pricing

    def _answer(self, reaction: str, at: float) -> list[Update]:
        # Only templates are answered, or a person and an auto-reply would talk for ever.
        if self.template is None or reaction == "reads":
            return []
        if reaction == "replies":
            return [self.conversation.text(self.person.reply_text or pick(REPLIES, *self.occasion, "words"), at)]
        usual_way = "text" if self.person.behaviour else pick(WAYS_TO_OPT_OUT, *self.occasion[:2], "way")
        way = self.person.opts_out_by or usual_way
        if way == "preference":
            return [self.conversation.preference_change("stop", at)]
        labels = [button["text"] for button in self.template.buttons if button["type"].upper() == "QUICK_REPLY"]
        stop_label = next((label for label in labels if label.lower().startswith("stop")), None)
        if way == "button" and stop_label:
            return [self.conversation.button_tap(stop_label, self.message.wamid, at)]
        return [self.conversation.text("STOP", at)]
