"""The schema in docs/. `make schema` rewrites it, unless that would break what it promised."""

import sys
from pathlib import Path

import yaml

from tests.contract.breaks import breaks

PATH = Path(__file__).parents[2] / "docs" / "openapi.yaml"


def parsed(text):
    return yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))


if __name__ == "__main__":
    current = sys.stdin.read()
    if found := breaks(parsed(PATH.read_text()), parsed(current)):
        sys.exit("\n".join(["These changes would break programs that use the API. Keep the old form too.", *found]))
    PATH.write_text(current)
