"""A business phone number: its state at Meta, its record, and a test's controls over it."""

import copy
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from .accounts import Account, App
from .billing import Meter, bill_for
from .conversation import Conversation
from .errors import Json
from .handset import Handset
from .media import Media, Shelf
from .outbox import Outbox, Route, Update
from .recipients import Directory, digits_of
from .record import Call, Message
from .reputation import Reputation
from .review import Reviewer
from .seeding import digest, graph_id
from .templates import Template, check_shape, parameter_format_of
from .throughput import Throttle

MESSAGING = "whatsapp_business_messaging"
MANAGEMENT = "whatsapp_business_management"
PEOPLE_PER_DAY = {"TIER_50": 50, "TIER_250": 250, "TIER_2K": 2000, "TIER_10K": 10_000, "TIER_100K": 100_000}


@dataclass(eq=False, repr=False, kw_only=True)
class Number:
    phone_number_id: str
    display_phone_number: str
    verified_name: str
    access_token: str
    account: Account
    app: App
    throughput: str
    registered: bool
    pin: str | None
    clock: Callable[[], float]
    directory: Directory
    outbox: Outbox
    shelf: Shelf
    reputation: Reputation | None  # set when the model of Meta is on

    quality_rating: str = "GREEN"
    status: str = "CONNECTED"  # once registered
    can_send_message: str | None = None  # replaces the health that the sandbox works out
    sends_per_second: float | None = None  # replaces the rate that `throughput` stands for; math.inf lifts it
    webhooks_before_response: bool = False
    refuse_uploads_with: int | None = None
    refuse_receipts_with: int | None = None
    refuse_unpausing_because: str | None = None
    meter: Meter = field(default_factory=Meter)
    permissions: set[str] = field(default_factory=lambda: {MESSAGING, MANAGEMENT})

    calls: list[Call] = field(default_factory=list)
    messages: list[Message] = field(default_factory=list)
    uploads: list[Media] = field(default_factory=list)
    marked_read: list[str] = field(default_factory=list)
    register_attempts: list[float] = field(default_factory=list)

    override_url: str | None = None
    token_revoked: bool = False
    restricted_by: str | None = None
    refusals: list[tuple[int, int, int | None]] = field(default_factory=list)
    connections_to_drop: int = 0
    register_blocked_until: float = 0
    messages_by_wamid: dict[str, Message] = field(default_factory=dict)
    inbound_wamids: set[str] = field(default_factory=set)
    # For each person, in order: our messages to them, and their own as webhooks carry them.
    chats: dict[str, list[Message | Json]] = field(default_factory=dict)
    last_heard: dict[str, float] = field(default_factory=dict)
    throttle: Throttle = field(default_factory=Throttle)

    def __post_init__(self) -> None:
        self.digits = digits_of(self.display_phone_number)
        self.reviewer = Reviewer(self.clock, self._announce)

    @property
    def waba_id(self) -> str:
        return self.account.id

    @property
    def portfolio_id(self) -> str:
        return self.account.portfolio.id

    @property
    def app_id(self) -> str:
        return self.app.id

    @property
    def app_secret(self) -> str:
        return self.app.secret

    @property
    def messaging_limit(self) -> str:
        return self.account.portfolio.messaging_limit

    @messaging_limit.setter
    def messaging_limit(self, tier: str) -> None:
        self.account.portfolio.messaging_limit = tier

    @property
    def subscribed(self) -> bool:
        return self.app in self.account.subscriptions

    @property
    def webhook_url(self) -> str | None:
        """Where its messages and statuses go: the number's address beats the account's, which beats the app's."""
        if not self.subscribed:
            return None
        return self.override_url or self.account.subscriptions.get(self.app) or self.app.webhook_url

    @webhook_url.setter
    def webhook_url(self, url: str | None) -> None:
        self.account.subscriptions.setdefault(self.app, None)
        self.override_url = url

    def message_route(self) -> Route:
        return self.app_secret, self.webhook_url

    def account_route(self) -> Route:
        """Meta sends these events to the app's address only. The sandbox has no dashboard, so it falls back."""
        return self.app_secret, (self.app.webhook_url or self.webhook_url) if self.subscribed else None

    def credentials(self) -> dict[str, str]:
        names = ("phone_number_id", "waba_id", "access_token", "app_secret", "app_id")
        return {name: getattr(self, name) for name in names}

    def user_id_of(self, phone: str) -> str:
        """This person's BSUID in this number's portfolio."""
        return self._conversation(phone).user_id

    def add_template(
        self,
        name: str,
        category: str,
        components: list[Json],
        language: str = "en_US",
        status: str = "APPROVED",
        parameter_format: str | None = None,
    ) -> Template:
        """Replaces one of the same name and language. The format, if left out, is read from the variables."""
        check_shape(components)
        template = Template(
            id=graph_id(self.waba_id, name, language),
            name=name,
            category=category,
            components=copy.deepcopy(components),
            language=language,
            status=status,
            parameter_format=parameter_format or parameter_format_of(components),
        )
        self.account.templates[name, language] = template
        return template

    def follow_reputation(self) -> None:
        """Under the model of Meta, blocks decide the quality and any restriction."""
        if self.reputation:
            now = self.clock()
            self.quality_rating = self.reputation.quality(now)
            self.restricted_by = "webhook" if self.reputation.is_restricted(now) else None

    def restrict(self, by: str = "webhook") -> None:
        """From now on every message gets 131048."""
        if by not in ("webhook", "response"):
            raise ValueError(f'by must be "webhook" or "response", not {by!r}.')
        self.restricted_by = by

    def lift_restriction(self) -> None:
        self.restricted_by = None

    def refuse_calls(self, code: int, first: int = 1, last: int | None = None) -> None:
        """Answer these send calls, counted from the number's first and inclusive, with an error."""
        self.refusals.append((int(code), int(first), None if last is None else int(last)))

    def drop_connections(self, count: int = 1) -> None:
        """Accept the next messages, but hang up without answering."""
        self.connections_to_drop = int(count)

    def revoke_token(self) -> None:
        self.token_revoked = True

    def renew_token(self) -> str:
        """Give the number a new token; the old one stops working."""
        self.access_token = "EAA" + digest(self.access_token).hex()
        self.token_revoked = False
        return self.access_token

    def handset(self, phone: str, user_id_only: bool = False) -> Handset:
        return Handset(self._conversation(phone, user_id_only))

    def receive_text(self, phone: str, text: str, user_id_only: bool = False, referral: Json | None = None) -> str:
        """The person writes in. Returns their message's wamid."""
        return self.handset(phone, user_id_only).text(text, referral=referral)

    def tap_button(self, phone: str, text: str, wamid: str | None = None) -> str:
        """The person taps a quick reply, on the message `wamid` if given. Returns their message's wamid."""
        update = self._conversation(phone).button_tap(text, wamid, self.clock())
        self.happen(update)
        return update.value["messages"][0]["id"]

    def set_preference(self, phone: str, value: str) -> None:
        """The person stops or resumes marketing inside WhatsApp."""
        if value not in ("stop", "resume"):
            raise ValueError(f'value must be "stop" or "resume", not {value!r}.')
        conversation = self._conversation(phone)
        if value == "resume" and conversation.person.behaviour == "stopped":
            conversation.person.behaviour = "delivers"
        self.happen(conversation.preference_change(value, self.clock()))

    def set_template_status(self, name: str, status: str, language: str | None = None) -> None:
        """`status` may also be the event REINSTATED, which approves the template again."""
        for template in self.account.templates_named(name, language):
            self.reviewer.set_status(template, status)

    def approve(self, name: str, language: str | None = None) -> None:
        self.set_template_status(name, "APPROVED", language)

    def reject(self, name: str, reason: str = "INVALID_FORMAT", advice: str = "", language: str | None = None) -> None:
        for template in self.account.templates_named(name, language):
            self.reviewer.set_status(template, "REJECTED", reason, advice)

    def recategorise(self, name: str, category: str) -> None:
        for template in self.account.templates_named(name):
            self.reviewer.recategorise(template, category)

    def warn_of_category(self, name: str, category: str) -> None:
        """Give a day's notice. The category changes only with `recategorise`."""
        for template in self.account.templates_named(name):
            self.reviewer.warn_of_category(template, category)

    def set_template_quality(self, name: str, quality: str) -> None:
        for template in self.account.templates_named(name):
            self.reviewer.set_quality(template, quality)

    def bill(self) -> Counter[tuple[str, str]]:
        return bill_for(self.messages)

    def set_messaging_limit(self, tier: str) -> None:
        self.messaging_limit = tier
        limit = PEOPLE_PER_DAY.get(tier, tier)
        value = {"max_daily_conversations_per_business": limit, "max_phone_numbers_per_waba": 25}
        self._announce("business_capability_update", value)

    def _conversation(self, phone: str, user_id_only: bool = False) -> Conversation:
        return Conversation(self, self.directory.find(phone), user_id_only)

    def happen(self, update: Update) -> None:
        """What a test does takes effect now, not when its webhook leaves."""
        if update.on_leaving:
            update.on_leaving()
            update.on_leaving = None
        self.outbox.add([update])

    def _announce(self, webhook_field: str, value: Json) -> None:
        self.outbox.add([Update(self.clock(), self.waba_id, webhook_field, value, self.account_route)])
