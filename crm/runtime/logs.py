"""Keeps secrets out of the log, whichever library wrote the line."""

import logging
import re

SECRETS = re.compile(
    r"(?P<label>Bearer |(?:token|secret|password|proof)=)[^\s&'\"]+"
    r"|(?P<user>://[^\s/:@]*:)[^\s/]+(?=@)"
    r"|\bEAA[A-Za-z0-9]{20,}"  # Meta's access tokens
)


class SecretHidingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = super().format(record)
        request = getattr(record, "request", None)
        # The address of an invitation or a password reset is itself a secret, so name the route instead.
        if request is not None and (match := getattr(request, "resolver_match", None)) and match.kwargs:
            line = line.replace(request.path, f"/{match.route}")
        return SECRETS.sub(r"\g<label>\g<user>[hidden]", line)


def is_not_a_health_check(record: logging.LogRecord) -> bool:
    """A 503 from /healthz is an answer, not a fault."""
    path = getattr(getattr(record, "request", None), "path", None)
    return path not in ("/healthz", "/healthz/workers") or getattr(record, "status_code", None) != 503
