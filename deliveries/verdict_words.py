"""The gate's reasons in plain words: for a group of people, and for one person with their times."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any, NamedTuple

from django.utils.dateparse import parse_datetime

from contacts.models import Route
from crm.pages.formats import in_full
from crm.text import counted
from crm.whatsapp.errors import explain

Verdict = Mapping[str, Any]


class Words(NamedTuple):
    title: str
    reason: str
    advice: str


WORDS = {
    "blocked": Words(
        "Blocked",
        "They are blocked, so they get no messages of any kind.",
        "If that is no longer wanted, an admin can unblock them on their contact page.",
    ),
    "opted_out": Words(
        "Opted out",
        "They asked not to get marketing. Order updates and replies still reach them.",
        "Leave them be. Only they can undo it, by writing START or turning offers back on in WhatsApp.",
    ),
    "no_opt_in": Words(
        "No opt-in on record",
        "There is no record that they agreed to hear from you. Messages that nobody asked for get a number reported.",
        "If they did agree, record where: on their contact page, or by importing the list again with its opt-in.",
    ),
    "opt_out_review": Words(
        "May have opted out",
        "They wrote something that may be a request to stop, so marketing is paused until a person has read it.",
        "Open their contact page, read the reply and decide.",
    ),
    "retired": Words(
        "Retired",
        "They were taken off your broadcast list because they had stopped responding.",
        "A message from them brings them back. So can you, on their contact page.",
    ),
    "unreachable": Words(
        "Unreachable before",
        "An earlier message could not reach this number (131026). It may have no WhatsApp.",
        "Correct the number or remove it. Marketing resumes when they write to you or a message gets through.",
    ),
    "us_marketing": Words(
        "US number",
        "Meta does not deliver marketing to numbers in the United States at present.",
        "Reach them by email or SMS. Order updates and replies still go.",
    ),
    "marketing_cap": Words(
        "Resting after Meta's cap",
        "Meta recently said that they have had enough marketing (131049). Utility messages still go.",
        "Wait for the hold to end. Sending sooner would fail, and can make Meta's block last longer.",
    ),
    "frequency_cap": Words(
        "Had marketing recently",
        "They have had as much of your marketing as your frequency cap allows.",
        "Send to them later. An admin can change the cap under Settings, Sending rules.",
    ),
    "window_closed": Words(
        "Reply window closed",
        "Free text can only go within 24 hours of their last message to this number.",
        "Send an approved template instead. When they answer, the window opens again.",
    ),
    "missing_variable": Words(
        "A value is missing",
        "The template needs a value that they do not have.",
        "Give the variable a fallback, or add the value to the contact.",
    ),
    "too_long": Words(
        "A value is too long",
        "With their details filled in, the message would be longer than Meta allows.",
        "Shorten the value on their contact page, or fill the variable from another field.",
    ),
    "file_refused": Words(
        "File not taken",
        "The message's file could not be given to Meta, so nothing was sent.",
        "Save the file again in a common format, upload that, and send the message with it.",
    ),
    "template_unavailable": Words(
        "Template not approved",
        "Meta does not have this template as approved.",
        "Choose an approved template, or wait for Meta's review and sync the number.",
    ),
    "expired": Words(
        "Out of time",
        "The message could not go before its deadline.",
        "If it still matters, send it again with a later deadline.",
    ),
    "template_paused": Words(
        "Template paused",
        "Meta is not taking this template at present, so its messages wait.",
        "They go by themselves once the template is usable again. A campaign's page can send the rest with another.",
    ),
    "channel_held": Words(
        "Number on hold",
        "This number is on hold, so the message waits.",
        "Open the number's page to see why, and what to do.",
    ),
    "source_held": Words(
        "List held",
        "The first messages to their list went badly, so the rest wait for your decision.",
        "Open the campaign, and drop the list or release it.",
    ),
    "trial_wave": Words(
        "Trial wave",
        "Their list is being tried a few people at a time, and their turn has not come.",
        "There is nothing to do. They go by themselves if the first waves go well.",
    ),
    "restored": Words(
        "Held after a restore",
        "It was waiting when the backup was made, and may have gone since.",
        "Open Alerts, follow the one about the restore, and release or cancel what is held.",
    ),
    "messaging_limit": Words(
        "Meta's daily limit",
        "Your business has messaged as many people in 24 hours as Meta's limit leaves room for.",
        "There is nothing to do. Messages go by themselves as room returns.",
    ),
    "warm_up": Words(
        "Warming up",
        "This number has sent as much marketing today as its history makes safe.",
        "The rest go from tomorrow. If the number has sent more elsewhere, state its usual volume on its page.",
    ),
    "restart_allowance": Words(
        "Restarting slowly",
        "The number is recovering from a spam restriction, and has sent its allowance for now.",
        "There is nothing to do. The allowance grows each day that goes well.",
    ),
    "quiet_hours": Words(
        "Quiet hours",
        "It is quiet hours where they live.",
        "There is nothing to do. The message goes by itself when the quiet hours end.",
    ),
}
_WAITING_ADVICE = "There is nothing to do. The message goes by itself then."
_EXPIRY_CAUSES = {"paused": "sending was paused"} | {code: words.title.lower() for code, words in WORDS.items()}


def words_for(verdict: Verdict, now: datetime) -> Words:
    words = WORDS[verdict["code"]]
    since, until = (parse_datetime(verdict.get(key) or "") for key in ("since", "until"))
    detail = verdict.get("detail")
    match verdict["code"]:
        case "marketing_cap" if since and until:
            return words._replace(reason=_cap_reason(since, until, now))
        case "frequency_cap" if until and detail:
            messages, days = map(int, detail.split("/"))
            had = (
                f"They have had {counted(messages, 'marketing message')} in {counted(days, 'day')}, which is your cap."
            )
            reason = f"{had} There is room again from {in_full(until)}."
            return Words(words.title, reason, _WAITING_ADVICE if verdict["waits"] else words.advice)
        case "opted_out" if since and detail:
            reason = f"They opted out of marketing on {in_full(since)}, through {Route(detail).label}."
            return words._replace(reason=f"{reason} Order updates and replies still reach them.")
        case "missing_variable":
            return words._replace(reason=f"The template needs a value for {{{{{detail}}}}}, and they have none.")
        case "too_long" if detail:
            part, limit = detail.split("/")
            reason = f"With their details filled in, {part} would pass the {int(limit):,} characters that Meta allows."
            return words._replace(reason=reason)
        case "file_refused" if detail:
            return words._replace(reason=f"{words.reason} {detail}")
        case "template_unavailable":
            return words._replace(reason=f"Meta has this template as {detail}, and only approved ones can be sent.")
        case "expired" if until:
            cause = f" It had to wait: {_EXPIRY_CAUSES[detail]}." if detail else ""
            return words._replace(reason=f"The message could not go before its deadline, {in_full(until)}.{cause}")
        case "template_paused" | "channel_held" if isinstance(detail, int):
            error = explain(detail)
            return Words(words.title, f"{words.reason} {error.reason} (Error {detail}.)", error.advice)
        case "messaging_limit" | "warm_up" | "restart_allowance" if room_at := parse_datetime(
            verdict.get("room_at") or ""
        ):
            return words._replace(
                reason=f"{words.reason} That is {detail:,}, and room returns from {in_full(room_at)}."
            )
        case "quiet_hours" if until:
            return words._replace(reason=f"It is quiet hours where they live, until {in_full(until)}.")
    return words


def _cap_reason(since: datetime, until: datetime, now: datetime) -> str:
    cause = "Meta said that this person has had enough marketing (131049)"
    if until <= now:
        hold = f"marketing to them was on hold until {in_full(until)}"
        return f"{cause} on {in_full(since)}, so {hold}. Utility messages still went."
    hours = int((now - since).total_seconds() // 3600)
    age = counted(hours, "hour") if hours > 0 else "less than 1 hour"
    return f"{cause} {age} ago, so marketing to them is on hold until {in_full(until)}. Utility messages still go."
