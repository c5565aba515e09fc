import logging
import traceback

import pytest

from tests.security.fuzzing.mutating import Mutator


@pytest.fixture
def mutator():
    return Mutator()


@pytest.fixture
def faults(caplog):
    """Workers catch what a parser did not expect, and log it. A request that meets it raises instead."""

    def logged():
        errors = [record for record in caplog.records if record.levelno >= logging.ERROR]
        return {
            "".join(traceback.format_exception(each.exc_info[1], limit=-4)) if each.exc_info else each.msg
            for each in errors
        }

    return logged
