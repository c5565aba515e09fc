"""What points to a template. Each feature that can point to one registers a finder in its AppConfig.ready()."""

from collections.abc import Callable
from dataclasses import dataclass

from crm.whatsapp.models import Template
from crm.workspaces.audit import Actor


@dataclass(frozen=True)
class Use:
    label: str
    link: str
    # Makes it use another template of the same account, whose variables are among the old one's. May raise Refusal.
    repoint: Callable[[Template, Actor], None]
    # Said beforehand, when repointing does more than swap the template.
    note: str = ""


Finder = Callable[[Template], list[Use]]
_finders: list[Finder] = []


def register(finder: Finder) -> None:
    if finder not in _finders:
        _finders.append(finder)


def uses_of(template: Template) -> list[Use]:
    return [use for finder in _finders for use in finder(template)]
