"""How Graph describes a number, an account and a template, with its `fields` and its paging."""

import base64
import re
from collections.abc import Sequence

from yarl import URL

from .accounts import Account
from .errors import GraphError, Json
from .number import Number
from .templates import Template

PAGE_SIZE = 25
NUMBER_DEFAULTS = ("verified_name", "display_phone_number", "quality_rating", "platform_type", "throughput")
ACCOUNT_DEFAULTS = ("name", "currency", "timezone_id", "message_template_namespace")
TEMPLATE_DEFAULTS = ("name", "parameter_format", "components", "language", "status", "category", "previous_category")

# Fields that Meta knows and the sandbox has no value for. Asking for any other is an error.
EMPTY_NUMBER_FIELDS = (
    *("certificate", "conversational_automation", "country_code", "country_dial_code", "last_onboarded_time"),
    *("eligibility_for_api_business_global_search", "is_preverified_number", "messaging_limit_tier"),
    *("new_certificate", "new_name_status", "search_visibility"),
)
EMPTY_ACCOUNT_FIELDS = (
    *("country", "is_enabled_for_insights", "marketing_messages_lite_api_status", "on_behalf_of_business_info"),
    *("marketing_messages_onboarding_status", "ownership_type", "subscribed_apps"),
)
EMPTY_TEMPLATE_FIELDS = (
    *("cta_url_link_tracking_opted_out", "degrees_of_freedom_spec", "library_template_name"),
    *("message_send_ttl_seconds", "sub_category"),
)


def describe_number(number: Number, fields: str | None) -> Json:
    number.follow_reputation()
    addresses = {
        "phone_number": number.override_url,
        "whatsapp_business_account": number.account.subscriptions.get(number.app),
        "application": number.app.webhook_url,
    }
    node = dict.fromkeys(EMPTY_NUMBER_FIELDS) | {
        "id": number.phone_number_id,
        "display_phone_number": number.display_phone_number,
        "verified_name": number.verified_name,
        "status": number.status if number.registered else "PENDING",
        "quality_rating": number.quality_rating,
        "quality_score": {"score": number.quality_rating},
        "whatsapp_business_manager_messaging_limit": number.messaging_limit,
        "throughput": {"level": number.throughput if number.registered else "NOT_APPLICABLE"},
        "platform_type": "CLOUD_API" if number.registered else "NOT_APPLICABLE",
        "health_status": _health(number),
        "name_status": "APPROVED",
        "code_verification_status": "VERIFIED",
        "account_mode": "LIVE",
        "is_pin_enabled": number.pin is not None,
        "is_on_biz_app": False,
        "is_official_business_account": False,
        "webhook_configuration": {level: url for level, url in addresses.items() if url} or None,
    }
    return _select(node, fields, NUMBER_DEFAULTS)


def describe_account(account: Account, fields: str | None) -> Json:
    node = dict.fromkeys(EMPTY_ACCOUNT_FIELDS) | {
        "id": account.id,
        "name": account.name,
        "currency": account.currency,
        "timezone_id": "71",
        "message_template_namespace": f"sandbox_{account.id}",
        "status": "ACTIVE",
        "account_review_status": "APPROVED",
        "business_verification_status": "verified",
        "owner_business_info": {"id": account.portfolio.id, "name": account.portfolio.name},
        "whatsapp_business_manager_messaging_limit": account.portfolio.messaging_limit,
        "health_status": {"can_send_message": "AVAILABLE", "entities": _healthy_owners(account)},
        "disable_marketing_messages_on_cloud_api": account.disable_marketing_messages_on_cloud_api,
    }
    return _select(node, fields, ACCOUNT_DEFAULTS)


def list_templates(account: Account, url: URL, now: float) -> Json:
    everything = list(account.templates.values())
    found = [template for template in everything if url.query.get("name", "") in template.name]
    for attribute in ("status", "category", "language"):
        if wanted := re.findall(r"\w+", url.query.get(attribute, "").upper()):
            found = [template for template in found if getattr(template, attribute).upper() in wanted]
    listing = page([describe_template(template, url.query.get("fields"), now) for template in found], url)
    if "summary" in url.query:
        listing["summary"] = {
            "total_count": len(found),
            "message_template_count": len(everything),
            "message_template_limit": 6000,
            "are_translations_complete": True,
        }
    return listing


def page(nodes: list[Json], url: URL) -> Json:
    limit = url.query.get("limit", str(PAGE_SIZE))
    if not re.fullmatch(r"[1-9][0-9]{0,5}", limit):
        raise GraphError(100, "Param limit must be a number greater than 0.")
    cursors = [base64.urlsafe_b64encode(node["id"].encode()).decode() for node in nodes]
    after = url.query.get("after")
    if after and after not in cursors:
        raise GraphError(131059)
    start = cursors.index(after) + 1 if after else 0
    end = min(start + int(limit), len(nodes))
    if start == end:
        return {"data": []}
    paging: Json = {"cursors": {"before": cursors[start], "after": cursors[end - 1]}}
    if end < len(nodes):
        paging["next"] = str(url.update_query(after=cursors[end - 1]))
    return {"data": nodes[start:end], "paging": paging}


def describe_template(template: Template, fields: str | None, now: float) -> Json:
    node = dict.fromkeys(EMPTY_TEMPLATE_FIELDS) | {name: getattr(template, name) for name in TEMPLATE_DEFAULTS}
    node |= {
        "id": template.id,
        "correct_category": template.correct_category,
        "rejected_reason": template.rejected_reason if template.status == "REJECTED" else "NONE",
        "quality_score": {"score": template.quality, "date": int(now)},
    }
    return _select(node, fields, TEMPLATE_DEFAULTS)


def _select(node: Json, fields: str | None, defaults: Sequence[str]) -> Json:
    names = re.findall(r"\w+", re.sub(r"\{[^}]*\}", "", fields)) if fields else defaults
    for name in names:
        if name not in node:
            raise GraphError(100, f"(#100) Tried accessing nonexisting field ({name})", bare=True)
    return {name: node[name] for name in (*names, "id") if node[name] is not None}


def _health(number: Number) -> Json:
    state = number.can_send_message or (
        "BLOCKED" if not number.registered else "LIMITED" if number.restricted_by else "AVAILABLE"
    )
    entity: Json = {"entity_type": "PHONE_NUMBER", "id": number.phone_number_id, "can_send_message": state}
    if state == "BLOCKED":
        entity["errors"] = [
            {
                "error_code": 141000,
                "error_description": "This phone number cannot send messages.",
                "possible_solution": "Register the phone number, and check its status in WhatsApp Manager.",
            }
        ]
    elif state == "LIMITED":
        entity["additional_info"] = ["There are restrictions on how many messages this phone number can send."]
    app = {"entity_type": "APP", "id": number.app_id, "can_send_message": "AVAILABLE"}
    return {"can_send_message": state, "entities": [entity, *_healthy_owners(number.account), app]}


def _healthy_owners(account: Account) -> list[Json]:
    owners = {"WABA": account.id, "BUSINESS": account.portfolio.id}
    return [{"entity_type": kind, "id": owner, "can_send_message": "AVAILABLE"} for kind, owner in owners.items()]
