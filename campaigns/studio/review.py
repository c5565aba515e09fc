"""Everything that can be said about a draft before Meta sees it."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.utils import timezone

from campaigns.content_check import Check, Promotion, advice_for, promotion_in, promotional_wording, reads_language
from campaigns.studio.components import as_template
from campaigns.studio.definition import ButtonKind, Definition, Header
from campaigns.studio.edit_limits import MONTH, edit_allowance
from campaigns.studio.format_rules import format_problems
from campaigns.studio.languages import language_name
from campaigns.studio.models import Draft
from campaigns.studio.problems import Problem
from contacts.replies import Reading, read_reply
from crm.errors import Refusal
from crm.events.models import Alert
from crm.media.models import File
from crm.whatsapp import content
from crm.whatsapp.models import Category, Channel, Template, connected_channels
from crm.whatsapp.template_sync import GONE
from crm.whatsapp.transfers import SAMPLE_TYPES
from deliveries import tracked_links


@dataclass(frozen=True)
class Review:
    problems: list[Problem]
    promotion: Promotion | None
    checks: list[Check]
    # The content check knows the template's language.
    is_read: bool

    @property
    def obstacles(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.blocks]


def review_of(draft: Draft) -> Review:
    definition, channel = draft.definition, shown_channel(draft.account_id)
    template = as_template(definition)
    promotion = promotion_in(template)
    problems = [
        *_as_an_edit(draft, definition),
        *format_problems(definition),
        *_files(definition),
        *_among_the_others(draft, definition),
        *_lately_deleted(draft, definition),
        *_taps(definition),
        *_counted_clicks(definition, channel),
        *_relabelling(draft, template, promotion),
    ]
    has_words = definition.body and not definition.is_authentication
    checks = advice_for(template, channel) if channel and has_words else []
    return Review(problems, promotion, checks, reads_language(definition.language))


def review_of_template(template: Template, channel: Channel | None) -> Review:
    """Meta has it already, so only the content check applies."""
    promotion = promotional_wording(template) if was_recategorised(template) else promotion_in(template)
    # Meta writes the words of an authentication template.
    checks = advice_for(template, channel) if channel and template.category != Category.AUTHENTICATION else []
    return Review([], promotion, checks, reads_language(template.language))


def was_recategorised(template: Template) -> bool:
    return template.is_marketing and template.earlier_category == Category.UTILITY


def category_warning(template: Template) -> Alert | None:
    """Meta's notice that it is about to move a utility template. Only the alert records it."""
    if template.category != Category.UTILITY:
        return None
    return Alert.objects.filter(incident=f"template:{template.pk}:category-warning", closed_at=None).first()


def shown_channel(account_id: int) -> Channel | None:
    """The number by which people know the account. A draft stays readable after its last one is disconnected."""
    numbers = Channel.objects.filter(account=account_id).select_related("workspace")
    return numbers.order_by("-disconnected_at", "pk").first()


def channel_of(account_id: int) -> Channel:
    """The number whose token speaks for the account."""
    channel = connected_channels().filter(account=account_id).select_related("workspace").first()
    if channel is None:
        raise Refusal("This WhatsApp account has no connected number. Connect one first.")
    return channel


def _as_an_edit(draft: Draft, definition: Definition) -> Iterator[Problem]:
    if draft.edits is None:
        return
    if obstacle := edit_allowance(draft.edits, timezone.now()).obstacle:
        yield Problem("name", f"{obstacle} Your changes are kept. Wait, or make this a new template.")
    if draft.edits.status == "APPROVED" and definition.category != draft.edits.category:
        category = draft.edits.category.lower()
        yield Problem("category", f"An approved template keeps its category. Choose {category}, or make a new one.")


def _files(definition: Definition) -> Iterator[Problem]:
    ids = [file for _, file in definition.files.values() if file]
    ours = {str(file.pk): file for file in File.objects.filter(pk__in=ids, is_received=False)}
    for key, (kind, file_id) in definition.files.items():
        field, place = ("header", "the top") if key == "header.1" else ("cards", f"card {int(key.split('.')[1]) + 1}")
        if file_id not in ours or ours[file_id].kind != kind:
            yield Problem(field, f"Upload the {kind} for {place}. Meta reviews it as a sample.", "missing")
        elif ours[file_id].mime_type not in SAMPLE_TYPES:
            wanted = "an MP4" if kind == Header.VIDEO else "a PDF"
            yield Problem(field, f"Meta takes only {wanted} as the sample {kind} for {place}. Upload it as one.")


def _among_the_others(draft: Draft, definition: Definition) -> Iterator[Problem]:
    others = Template.objects.filter(account=draft.account_id).exclude(status__in=GONE).exclude(pk=draft.edits_id or 0)
    namesakes = [] if draft.edits_id else list(others.filter(name=definition.name))
    if any(other.language == definition.language for other in namesakes):
        language = language_name(definition.language)
        yield Problem("name", f"{definition.name} already exists in {language}. Choose another name or language.")
    elif namesakes and all(other.category != definition.category for other in namesakes):
        category = namesakes[0].category.lower()
        yield Problem("category", f"All languages of {definition.name} are {category}. Choose that, or another name.")
    if definition.body and not definition.is_authentication and not draft.edits_id:
        for twin in others.filter(components__contains=[{"type": "BODY", "text": definition.body}])[:1]:
            advice = "Meta often rejects a repeat" if twin.language == definition.language else "Translate it"
            yield Problem("body", f"The template {twin} has the very same message. {advice}.", "risk")


def _lately_deleted(draft: Draft, definition: Definition) -> Iterator[Problem]:
    same = Template.objects.filter(account=draft.account_id, name=definition.name, language=definition.language)
    if same.filter(status__in=GONE, status_at__gt=timezone.now() - MONTH).exists():
        message = "A template of this name was deleted lately. If it was approved, Meta blocks the name for 30 days."
        yield Problem("name", message, "risk")


def _taps(definition: Definition) -> Iterator[Problem]:
    for key, button in definition.keyed_buttons.items():
        if button.kind == ButtonKind.QUICK_REPLY and read_reply(button.text) is Reading.REVIEW:
            message = (
                f"A tap on “{button.text}” may mean “stop messaging me”, so it holds back that person's marketing "
                "until someone checks. Say what it is about, as in “Cancel order” or “Stop offers”."
            )
            yield Problem("cards" if key.startswith("card.") else "buttons", message, "risk")


def _counted_clicks(definition: Definition, channel: Channel | None) -> Iterator[Problem]:
    """The approved template would hold this server's own address for good."""
    buttons = definition.keyed_buttons.items()
    key = next((key for key, button in buttons if button.kind == ButtonKind.LINK and button.count_clicks), None)
    if key and channel and not tracked_links.can_be_opened(channel):
        yield Problem("cards" if key.startswith("card.") else "buttons", tracked_links.NO_PUBLIC_ADDRESS)


def _relabelling(draft: Draft, template: Template, promotion: Promotion | None) -> Iterator[Problem]:
    """Meta limits accounts that send a promotion back to it under another label."""
    old = draft.replaces
    if old and old.is_marketing and template.category == Category.UTILITY:
        if promotion:
            yield Problem("body", f"Meta treats {old.name} as marketing, and this copy still promotes. Take that out.")
        elif content.preview(old) == content.preview(template):
            advice = "Take out whatever is not about the customer's own order or account."
            yield Problem("body", f"This still says just what {old.name} says, which Meta calls marketing. {advice}")
