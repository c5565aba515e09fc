"""Meta's errors, as they look in a response and in a webhook."""

import secrets
from typing import Any

Json = dict[str, Any]

# code: (HTTP status, title, details)
KNOWN_ERRORS: dict[int, tuple[int, str, str]] = {
    0: (401, "AuthException", "The app user could not be authenticated."),
    1: (400, "An unknown error occurred", "The request was invalid, or the server had a fault."),
    2: (503, "Service temporarily unavailable", "The service is down or overloaded."),
    3: (500, "Application does not have the capability to make this API call", "A capability is missing."),
    4: (400, "Application request limit reached", "The app has reached its limit on API calls."),
    10: (403, "Application does not have permission for this action", "The permission is missing or was removed."),
    33: (400, "Parameter value is not valid", "The business phone number has been deleted."),
    100: (400, "Invalid parameter", "The request has an unsupported or misspelled parameter."),
    190: (401, "Error validating access token", "The access token has expired or is invalid."),
    200: (403, "Permissions error", "The access token lacks a permission that this call needs."),
    368: (403, "Temporarily blocked for policies violations", "The account is restricted for violating a policy."),
    2200: (400, "Callback verification failed", "The callback address did not echo the challenge."),
    80007: (400, "Rate limit issues", "The WhatsApp Business Account has reached its rate limit."),
    80008: (400, "Too many calls", "The account has made too many management calls."),
    130429: (400, "Rate limit hit", "Cloud API message throughput has been reached."),
    130472: (400, "User's number is part of an experiment", "The message was not sent, as part of an experiment."),
    130497: (403, "Business account is restricted from messaging users in this country", "The country is barred."),
    131000: (500, "Something went wrong", "The message failed to send because of an unknown error."),
    131005: (403, "Access denied", "The permission is missing or was removed."),
    131008: (400, "Required parameter is missing", "The request lacks a required parameter."),
    131009: (400, "Parameter value is not valid", "One or more parameter values are invalid."),
    131016: (500, "Service unavailable", "A service is temporarily unavailable."),
    131021: (400, "Recipient cannot be sender", "The sender and the recipient have the same phone number."),
    131026: (400, "Message undeliverable", "Message Undeliverable."),
    131030: (400, "Recipient phone number not in allowed list", "Add the number to the recipient list."),
    131031: (403, "Business Account locked", "The business account has been locked."),
    131042: (400, "Business eligibility payment issue", "There is a problem with the account's payment method."),
    131045: (500, "Incorrect certificate", "The phone number is not correctly registered."),
    131047: (400, "Re-engagement message", "More than 24 hours have passed since the customer last replied."),
    131048: (400, "Spam rate limit hit", "There are restrictions on how many messages this phone number can send."),
    131049: (
        400,
        "This message was not delivered to maintain healthy ecosystem engagement.",
        "In order to maintain a healthy ecosystem engagement, the message failed to be delivered.",
    ),
    131050: (
        400,
        "Unable to deliver the message",
        "This recipient has chosen to stop receiving marketing messages on WhatsApp from your business.",
    ),
    131051: (400, "Unsupported message type", "This message type is not supported."),
    131053: (400, "Media upload error", "The media could not be downloaded from its link."),
    131055: (400, "Method not allowed", "Only marketing template messages are supported."),
    131056: (400, "(Business Account, Consumer Account) pair rate limit hit", "Too many messages to one recipient."),
    131057: (500, "Account in maintenance mode", "The business account is in maintenance mode."),
    131059: (400, "Invalid cursor", "The paging cursor is not valid."),
    131062: (400, "Business-scoped user ID not supported", "This message needs a phone number as its recipient."),
    131063: (400, "Marketing templates disabled for Cloud API", "Use the Marketing Messages API for this template."),
    131064: (400, "Messaging limit reached", "The account is limited because of template classification violations."),
    132000: (400, "Number of parameters does not match the expected number of params", "The counts differ."),
    132001: (404, "Template name does not exist in the translation", "No approved template has this name."),
    132005: (400, "Translated text too long", "The text is too long once its parameters are filled in."),
    132007: (400, "Template format character policy violated", "The template's content violates a policy."),
    132012: (400, "Parameter format does not match format in the created template", "A parameter has the wrong type."),
    132015: (400, "Template is paused", "The template is paused because of low quality."),
    132016: (400, "Template is disabled", "The template was paused too many times and is now disabled."),
    132018: (400, "There's an issue with the parameters in your template", "A parameter failed validation."),
    133000: (500, "Incomplete deregistration", "An earlier deregistration failed."),
    133004: (503, "Server temporarily unavailable", "The server is temporarily unavailable."),
    133005: (400, "Two step verification PIN Mismatch", "The two-step verification PIN is incorrect."),
    133010: (400, "Account not registered", "The phone number is not registered on the WhatsApp Business Platform."),
    133016: (400, "Account register deregister rate limit exceeded", "Too many attempts for this phone number."),
    134100: (400, "Only marketing messages supported", "This template is not in the marketing category."),
    134102: (500, "Template unavailable for use", "The template is unavailable on the Marketing Messages API."),
    135000: (400, "Generic user error", "The message failed because of an unknown error with the request."),
}
ANY_OTHER_ERROR = (400, "Message failed to send", "The request could not be completed.")
ERROR_DOCS = "https://developers.facebook.com/docs/whatsapp/cloud-api/support/error-codes/"


class GraphError(Exception):
    """A refusal in the response. `bare` ones come from the Graph layer, which gives no `error_data`."""

    def __init__(self, code: int, details: str | None = None, *, bare: bool = False, subcode: int | None = None):
        self.code = code
        self.http_status, self.title, usual_details = KNOWN_ERRORS.get(code, ANY_OTHER_ERROR)
        self.details = details or usual_details
        self.bare = bare
        self.subcode = subcode
        super().__init__(f"(#{code}) {self.details}")

    def body(self) -> Json:
        error: Json = {"message": f"(#{self.code}) {self.title}", "type": "OAuthException", "code": self.code}
        if self.bare:
            error["message"] = self.details
        else:
            error["error_data"] = {"messaging_product": "whatsapp", "details": self.details}
        if self.subcode:
            error["error_subcode"] = self.subcode
        return {"error": error | {"fbtrace_id": "A" + secrets.token_urlsafe(16)}}


class TemplateError(GraphError):
    """A template's faults all have the code 100, and their cause in the words meant for a person."""

    def __init__(self, cause: str, subcode: int | None = None) -> None:
        super().__init__(100, "Invalid parameter", bare=True, subcode=subcode)
        self.cause = cause

    def body(self) -> Json:
        words = {"is_transient": False, "error_user_title": "The template was not saved", "error_user_msg": self.cause}
        return {"error": super().body()["error"] | words}


def status_error(code: int) -> Json:
    """The item that a `failed` status carries."""
    _, title, details = KNOWN_ERRORS.get(code, ANY_OTHER_ERROR)
    return {"code": code, "title": title, "message": title, "error_data": {"details": details}, "href": ERROR_DOCS}
