"""Keeps secrets and people's words out of the log, whichever library wrote the line."""

import logging
import re
import sys
import threading
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from django.urls import Resolver404, resolve

from crm.runtime.tracebacks import described, without_words

SECRETS = re.compile(
    r"(?P<label>Bearer |(?:token|secret|password|proof|signature|credential)=)[^\s&'\"]+"
    r"|(?P<user>://[^\s/:@]*:)[^\s/]+(?=@)"
    r"|\bEAA[A-Za-z0-9]{20,}",  # Meta's access tokens
    re.IGNORECASE,
)
# An error that Granian or Celery has written out itself. The first group ends with the error's class.
_WRITTEN_ERROR = re.compile(
    r"((?:raised an exception\n|Traceback \(most recent call last\):\n)+(?: .*\n)*[\w.]*)(?s:.*)"
)
# For a line whose purpose is to hand the operator a secret.
SHOWN_IN_FULL = {"shown_in_full": True}


class SecretHidingFormatter(logging.Formatter):
    """With `details`, errors keep their own words, which may quote anything."""

    def __init__(self, *, details: bool = False) -> None:
        super().__init__()
        self._details = details

    def format(self, record: logging.LogRecord) -> str:
        heading = f"{self.formatTime(record)} {record.levelname} {record.name}:"
        if hasattr(record, "shown_in_full"):
            return f"{heading} {record.getMessage()}"
        text = super().format(record) if self._details else _wordless(record)
        if path := getattr(getattr(record, "request", None), "path", "").rstrip("/"):
            # The address of a webhook, an invitation or a password reset is itself a secret. Django escapes it.
            for written in (path, path.encode("unicode_escape").decode()):
                text = text.replace(written, _route(record.__dict__["request"]).rstrip("/"))
        return f"{heading} " + SECRETS.sub(r"\g<label>\g<user>[hidden]", text)


def is_not_a_health_check(record: logging.LogRecord) -> bool:
    """A 503 from /healthz is an answer, not a fault."""
    path = getattr(getattr(record, "request", None), "path", None)
    return path not in ("/healthz", "/healthz/workers") or getattr(record, "status_code", None) != 503


def log_what_python_would_print() -> None:
    """Warnings, and errors that nothing caught."""

    def log(event: Any) -> None:
        if event.exc_type is not SystemExit:
            logging.getLogger("python").error("Nothing caught this error.", exc_info=event.exc_value)

    logging.captureWarnings(True)
    threading.excepthook = sys.unraisablehook = log


def _wordless(record: logging.LogRecord) -> str:
    error = record.exc_info[1] if record.exc_info else None
    # Celery wraps a task's error, and repeats its words among the arguments.
    error = getattr(error, "exc", error) if type(error).__name__ == "ExceptionWithTraceback" else error
    if isinstance(record.args, Mapping) and "exc" in record.args:
        message = str(record.msg) % {**record.args, "exc": described(error) if error else "[hidden]"}
    else:
        message = record.getMessage()
    message = _WRITTEN_ERROR.sub(r"\1", message)
    return f"{message.replace(repr(error), described(error))}\n{without_words(error)}" if error else message


def _route(request: Any) -> str:
    with suppress(Resolver404):
        return f"/{(request.resolver_match or resolve(request.path_info)).route}"
    return "an unknown address"
