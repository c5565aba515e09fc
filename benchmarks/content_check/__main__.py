"""python -m benchmarks.content_check [tuning|held-out] [--mistakes]

Each line of a set is a language, a tab and a made-up message. Its promotion, if any, stands in [[double brackets]].
The labels are a model's. Never mend a phrase from the held-out set: move it into the tuning set and write another.
"""

import argparse
import os
import unicodedata
from collections import Counter, defaultdict
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import django

COLUMNS = {
    "Promotions found": ("found", "promotions"),
    "Copy is exactly the update": ("clean copies", "mixed"),
    "False alarms": ("false alarms", "updates"),
}


def judge(labelled: str) -> list[str]:
    check = import_module("campaigns.content_check")
    before, _, rest = unicodedata.normalize("NFC", labelled).replace("\\n", "\n").partition("[[")
    promotion, _, after = rest.partition("]]")
    text = before + promotion + after
    starts = [start for start, _ in check.promotional_spans(text)]
    if not promotion:
        return ["updates", "false alarms"] if starts else ["updates"]
    update = (before + after).split()
    facts = {
        "promotions": True,
        "found": any(len(before) <= start < len(before + promotion) for start in starts),
        "mixed": bool(update),
        "clean copies": bool(update) and check.without_promotion(text).split() == update,
    }
    return [fact for fact, holds in facts.items() if holds]


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("set", nargs="?", choices=["tuning", "held-out"], default="held-out")
    parser.add_argument("--mistakes", action="store_true")
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        os.environ.update(DJANGO_SETTINGS_MODULE="crm.settings", DATA_DIR=folder)
        django.setup()
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    for line in Path(__file__).with_name(f"{options.set}.tsv").read_text(encoding="utf-8").splitlines():
        language, labelled = line.split("\t")
        tallies[language].update(facts := judge(labelled))
        if options.mistakes and ("false alarms" in facts or ("promotions" in facts and "found" not in facts)):
            print(line)
    tallies["All"] = sum(tallies.values(), Counter())
    print(f"| Language | {' | '.join(COLUMNS)} |\n| --- | --- | --- | --- |")
    for language, tally in tallies.items():
        cells = [f"{tally[part]} of {tally[whole]}" for part, whole in COLUMNS.values()]
        print(f"| {language} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
