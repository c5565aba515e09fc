"""Changing a workspace's consent settings."""

from collections.abc import Iterable

from contacts.consent_settings.models import ConsentSettings, standard_confirmation
from contacts.replies import Reading, read_reply
from crm.errors import Refusal
from crm.text import counted
from crm.workspaces import audit
from crm.workspaces.tenancy import current_workspace, lock_workspace

MAX_KEYWORDS = 50
MAX_KEYWORD_LENGTH = 60


def change_consent_settings(
    actor: audit.Actor,
    *,
    opt_out_keywords: Iterable[str] = (),
    opt_in_keywords: Iterable[str] = (),
    confirmation: str = "",
    lapse_days: int | None = None,
) -> None:
    stops, starts = _tidy(opt_out_keywords, "opt_out_keywords"), _tidy(opt_in_keywords, "opt_in_keywords")
    for keyword in stops:
        if read_reply(keyword) is Reading.OPT_IN:
            raise Refusal(f"People write “{keyword}” to ask for offers. Choose another word.", field="opt_out_keywords")
    for keyword in starts:
        if read_reply(keyword, opt_out_keywords=stops) in (Reading.OPT_OUT, Reading.REVIEW):
            raise Refusal(f"“{keyword}” can mean that they want to stop. Choose another word.", field="opt_in_keywords")
    # Left as it was offered, it follows the workspace's name.
    own_text = "" if confirmation.strip() == standard_confirmation(current_workspace()) else confirmation.strip()
    values = {"opt_out_keywords": stops, "opt_in_keywords": starts, "confirmation": own_text, "lapse_days": lapse_days}
    with lock_workspace():
        ConsentSettings.objects.update_or_create(defaults=values)
        audit.record(
            actor,
            "consent.settings_changed",
            f"Set the words that opt out ({', '.join(stops) or 'none'}) and in ({', '.join(starts) or 'none'}), and "
            f"{'their own' if own_text else 'the standard'} confirmation. "
            f"A bare 131050 {'lapses after ' + counted(lapse_days, 'day') if lapse_days else 'never lapses'}.",
        )


def _tidy(keywords: Iterable[str], field: str) -> list[str]:
    tidy = list({word.casefold(): word for keyword in keywords if (word := " ".join(keyword.split()))}.values())
    if len(tidy) > MAX_KEYWORDS or any(len(word) > MAX_KEYWORD_LENGTH for word in tidy):
        raise Refusal(f"Give up to {MAX_KEYWORDS}, each of up to {MAX_KEYWORD_LENGTH} characters.", field=field)
    return tidy
