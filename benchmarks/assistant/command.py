"""Scores a set of shops, and prints the table."""

import argparse
from collections import Counter

from django.core.management import call_command
from django.test import override_settings

from benchmarks.assistant.scoring import Result, score, shops_in
from crm.runtime.postgres.cluster import Cluster
from crm.workspaces.tenancy import in_workspace
from deliveries.assistant.models import Reason
from tests.conftest import make_workspace

MARKS = ("right", "wrong", "handed over")


def main(cluster: Cluster) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.assistant", description=__doc__)
    parser.add_argument("set", help="tuning, held-out, or a folder of your own shops in the same format")
    parser.add_argument("--show", action="store_true", help="list each wrong or missed answer")
    parser.add_argument("--api-url", default="", help="as ASSISTANT_API_URL")
    parser.add_argument("--api-key", default="", help="as ASSISTANT_API_KEY")
    parser.add_argument("--model", default="", help="as ASSISTANT_MODEL")
    parser.add_argument("--trust-model", action="store_true", help="as ASSISTANT_TRUST_MODEL")
    options = parser.parse_args()
    if not (files := shops_in(options.set)):
        parser.error(f"There are no shops in {options.set!r}. Give tuning, held-out or a folder's full path.")
    model = override_settings(
        ASSISTANT_API_URL=options.api_url.rstrip("/"),
        ASSISTANT_API_KEY=options.api_key,
        ASSISTANT_MODEL=options.model,
        ASSISTANT_TRUST_MODEL=options.trust_model,
        ASSISTANT_TIMEOUT_SECONDS=300,
    )
    with cluster.in_use(), model:
        call_command("migrate", verbosity=0)
        with in_workspace(make_workspace("benchmark")):
            results = [result for file in files for result in score(file)]
    if options.show:
        _show(results)
    print("| Messages | Count | Right | Wrong | Handed over |\n| --- | --- | --- | --- | --- |")
    for file in files:
        print(_row(file.stem.title(), [each for each in results if each.shop == file.stem]))
    print(_row("With an answer", [each for each in results if each.expected]))
    print(_row("With none", [each for each in results if not each.expected]))
    print(_row("All", results))
    marks = Counter(each.mark for each in results)
    print(f"\nWrong in {marks['wrong']} of the {marks['right'] + marks['wrong']} answers given.")
    if options.api_url:
        print(f"The model gave no usable answer {sum(e.found.reason == Reason.MODEL_FAILED for e in results)} times.")


def _row(label: str, results: list[Result]) -> str:
    marks = Counter(each.mark for each in results)
    cells = [f"{marks[mark]} ({marks[mark] / max(1, len(results)):.1%})" for mark in MARKS]
    return f"| {' | '.join([label, str(len(results)), *cells])} |"


def _show(results: list[Result]) -> None:
    for each in results:
        if each.mark == "wrong" or (each.expected and each.mark != "right"):
            found = each.found
            print(f"{each.mark}: {each.message!r}, {found.reason} {list(found.uncovered)} -> {found.answer}")
