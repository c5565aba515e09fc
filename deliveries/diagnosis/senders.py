"""What is wrong with a number, its account or a template, as they stand now."""

from collections import Counter
from collections.abc import Iterator

from crm.pages.formats import number, percent
from crm.whatsapp.errors import explain
from crm.whatsapp.holds import SPAM
from crm.whatsapp.models import Channel, Sending, Template
from crm.whatsapp.template_news import POOR_QUALITY, QUALITY_ADVICE
from deliveries.diagnosis.blame import culprit
from deliveries.diagnosis.findings import Finding, Link, Scope, Severity, messages
from deliveries.diagnosis.record import Cohort, Record, all_rows, page, total
from deliveries.health import silence

_FEWEST_IN_A_LEAD_UP = 10
_CODE_BY_STATUS = {"PAUSED": 132015, "DISABLED": 132016}


def number_findings(record: Record) -> Iterator[Finding]:
    for channel in record.channels.values():
        if channel.disconnected_at:
            continue
        spam = [cohort for cohort in record.failed if (cohort.channel, cohort.error_code) == (channel.pk, SPAM)]
        if spam or channel.spam_restricted:
            yield _restricted(record, channel, spam)
        if channel.sending == Sending.HELD and channel.hold_code != SPAM:
            yield _held(record, channel)
        if channel.quality_rating in POOR_QUALITY:
            yield _poor_quality(record, channel)
        if channel.pk in record.unanswered:
            yield _silent(channel, record.unanswered[channel.pk])


def template_findings(record: Record) -> Iterator[Finding]:
    for template in record.templates.values():
        if template.is_paused:
            yield _paused(record, template)
        elif template.quality in POOR_QUALITY:
            sent = total(cohort for cohort in record.tried if cohort.template == template.pk)
            yield Finding(
                Severity.WARNING,
                Scope.TEMPLATE,
                "A template's quality has fallen",
                f"Meta rates the quality of the template {template} as {POOR_QUALITY[template.quality]}.",
                QUALITY_ADVICE,
                sent,
                template=template.name,
                rows=[record.rows(f"{number(sent)} sent", template=template.pk)],
                fix=Link("Pause its campaigns", page("health:pause_template", template.pk)),
            )


def _restricted(record: Record, channel: Channel, errors: list[Cohort]) -> Finding:
    explanation, failed = explain(SPAM), total(errors)
    tried = [cohort for cohort in record.tried if cohort.channel == channel.pk]
    source, about_the_list = _suspect_list(record, channel, errors, tried)
    template = record.templates.get(culprit(errors, tried, "template"))
    refused = record.rows(f"{number(failed)} refused", status="failed", error_code=SPAM, channel=channel.pk)
    recovery = Link("Go through the recovery", page("recovery:latest", channel.pk))
    states: dict[str, str] = {
        Sending.HELD: "Its campaigns and marketing are on hold.",
        Sending.RECOVERING: "It is recovering, so only the restart goes out.",
    }
    sentences = [
        f"Meta refused {messages(failed)} from {channel} because people have blocked or reported the number."
        if failed
        else f"Meta restricted {channel} because people blocked or reported it.",
        states.get(channel.sending, "It is still sending."),
        about_the_list,
        f"Most of the refused messages used the template {template}." if template else "",
    ]
    return Finding(
        Severity.CRITICAL if channel.spam_restricted else Severity.WARNING,
        Scope.NUMBER,
        explanation.title,
        " ".join(filter(None, sentences)),
        explanation.advice,
        failed,
        SPAM,
        _meta_words(errors),
        source=source,
        template=template.name if template else None,
        channel_id=channel.pk,
        rows=[refused] if failed else [],
        fix=recovery if channel.spam_restricted else _number_page(channel),
    )


def _suspect_list(
    record: Record, channel: Channel, errors: list[Cohort], tried: list[Cohort]
) -> tuple[str | None, str]:
    """People who have bought or replied seldom report a shop, so the others are looked at first."""
    if (source := culprit(errors, tried, "source")) and (name := record.source_names[source]):
        return name, f"Most of the refused messages were for the list “{name}”."
    lead_up = [sends for sends in record.lead_ups if sends.channel == channel.pk]
    for whom, group in ((" to people who had never responded", [s for s in lead_up if s.unproven]), ("", lead_up)):
        by_source: Counter[int | None] = Counter()
        for sends in group:
            by_source[sends.source] += sends.messages
        if by_source.total() < _FEWEST_IN_A_LEAD_UP:
            continue
        source, sent = by_source.most_common(1)[0]
        if source is None or sent * 2 <= by_source.total():
            break
        name, share = record.source_names[source], percent(sent, by_source.total())
        before = f"{messages(by_source.total())}{whom} in the three days before"
        return name, f"Of the {before}, {share} went to the list “{name}”."
    return None, ""


def _held(record: Record, channel: Channel) -> Finding:
    explanation = explain(channel.hold_code)
    waiting = [cohort for cohort in record.waiting if cohort.channel == channel.pk]
    failed = [
        cohort for cohort in record.failed if (cohort.channel, cohort.error_code) == (channel.pk, channel.hold_code)
    ]
    rows = _waiting_rows(waiting, channel=channel.pk)
    if failed:
        narrowing = {"status": "failed", "error_code": channel.hold_code, "channel": channel.pk}
        rows.append(record.rows(f"{number(total(failed))} failed", **narrowing))
    return Finding(
        Severity.CRITICAL,
        Scope.NUMBER if explanation.scope == Scope.NUMBER else Scope.ACCOUNT,
        explanation.title,
        f"Nothing can be sent from {channel}{_with_waiting(waiting)}. {explanation.reason}",
        explanation.advice,
        total(waiting) + total(failed),
        channel.hold_code_from_meta,
        channel.hold_notice
        or _meta_words([cohort for cohort in waiting + failed if cohort.error_code == channel.hold_code]),
        channel_id=channel.pk,
        rows=rows,
        fix=_number_page(channel),
    )


def _poor_quality(record: Record, channel: Channel) -> Finding:
    sent = total(cohort for cohort in record.tried if cohort.channel == channel.pk)
    return Finding(
        Severity.WARNING,
        Scope.NUMBER,
        "A number's quality has fallen",
        f"Meta rates the quality of {channel} as {POOR_QUALITY[channel.quality_rating]}, "
        "because people have been blocking or reporting its messages.",
        "Pause its campaigns before Meta restricts it, and send only to people who asked to hear from you.",
        sent,
        channel_id=channel.pk,
        rows=[record.rows(f"{number(sent)} sent", channel=channel.pk)],
        fix=Link("Pause its campaigns", page("health:pause_number", channel.pk)),
    )


def _silent(channel: Channel, count: int) -> Finding:
    return Finding(
        Severity.CRITICAL,
        Scope.NUMBER,
        "No news from Meta",
        f"Meta took {messages(count)} from {channel}, and no webhook has come since.",
        silence.ADVICE,
        count,
        channel_id=channel.pk,
        rows=[all_rows("Messages without news", status="accepted", channel=channel.pk)],
        fix=_number_page(channel),
    )


def _paused(record: Record, template: Template) -> Finding:
    code = _CODE_BY_STATUS.get(template.status, template.hold_code)
    explanation = explain(code)
    waiting = [cohort for cohort in record.waiting if cohort.template == template.pk]
    failed = [cohort for cohort in record.failed if (cohort.template, cohort.error_code) == (template.pk, code)]
    rows = _waiting_rows(waiting, template=template.pk)
    if failed:
        narrowing = {"status": "failed", "error_code": code, "template": template.pk}
        rows.append(record.rows(f"{number(total(failed))} failed", **narrowing))
    return Finding(
        Severity.CRITICAL if waiting else Severity.WARNING,
        Scope.TEMPLATE,
        explanation.title,
        f"The template {template} cannot be sent{_with_waiting(waiting)}. {explanation.reason}",
        explanation.advice,
        total(waiting) + total(failed),
        code,
        _meta_words([cohort for cohort in waiting + failed if cohort.error_code == code]),
        template=template.name,
        rows=rows,
        fix=Link("See the templates", page("whatsapp:templates")),
    )


def _with_waiting(waiting: list[Cohort]) -> str:
    return f", which keeps {messages(total(waiting))} waiting" if waiting else ""


def _waiting_rows(waiting: list[Cohort], **narrowing: int) -> list[Link]:
    return [all_rows(f"{number(total(waiting))} waiting", status="queued", **narrowing)] if waiting else []


def _meta_words(cohorts: list[Cohort]) -> str:
    return max((cohort.meta_message for cohort in cohorts), default="")


def _number_page(channel: Channel) -> Link:
    return Link("Open the number", page("whatsapp:detail", channel.pk))
