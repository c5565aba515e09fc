"""Errors without their own words, as those can quote a customer's message, a row or a token."""

import os
import traceback

import psycopg

# Their words come from the code alone.
_QUOTING_NOTHING = (ImportError, NameError, RecursionError, ZeroDivisionError)
_LONGEST_CHAIN = 5


def without_words(error: BaseException) -> str:
    """Its traceback, after those of its causes."""
    chain = [error]
    while len(chain) < _LONGEST_CHAIN and (cause := _cause_of(chain[-1])):
        chain.append(cause)
    return "\nwhich led to:\n".join(
        f"Traceback (most recent call last):\n{''.join(traceback.format_tb(each.__traceback__))}{described(each)}"
        for each in reversed(chain)
    )


def described(error: BaseException) -> str:
    """Its class, and whatever else about it is known to be safe."""
    kind = type(error)
    name = kind.__qualname__ if kind.__module__ == "builtins" else f"{kind.__module__}.{kind.__qualname__}"
    return f"{name}: {facts}" if (facts := _safe_facts(error)) else name


def _safe_facts(error: BaseException) -> str:
    if isinstance(error, psycopg.Error):
        return _database_facts(error)
    if isinstance(error, _QUOTING_NOTHING):
        return str(error)
    if code := getattr(error, "smtp_code", None):
        return f"the mail server answered {code}"
    if isinstance(error, OSError) and isinstance(error.errno, int) and error.errno > 0:
        return os.strerror(error.errno)
    return ""


def _database_facts(error: psycopg.Error) -> str:
    # These are about the connection, the disk or a lock. Later lines can quote a statement.
    if isinstance(error, psycopg.OperationalError):
        return str(error).partition("\n")[0]
    places = {
        "table": error.diag.table_name,
        "column": error.diag.column_name,
        "constraint": error.diag.constraint_name,
    }
    return ", ".join(f"{kind} {name}" for kind, name in places.items() if name)


def _cause_of(error: BaseException) -> BaseException | None:
    return error.__cause__ or (None if error.__suppress_context__ else error.__context__)
