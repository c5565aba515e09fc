"""An import's problems, to read or to download."""

from django.db.models import QuerySet
from django.http import StreamingHttpResponse

from contacts.importing.layout import REJECTED_HEADINGS, Layout, Use
from contacts.importing.models import Import, ImportProblem
from crm.spreadsheets import csv_download

# For a file that had no headings: those under which its columns will be read the same way again.
_HEADINGS_BY_USE: dict[str, str] = {
    Use.PHONE: "Phone",
    Use.NAME: "Name",
    Use.FIRST_NAME: "First name",
    Use.MIDDLE_NAME: "Middle name",
    Use.LAST_NAME: "Last name",
    Use.COUNTRY: "Country",
    Use.TAGS: "Tags",
    Use.CONSENT: "WhatsApp opt-in",
    Use.OTHER_CONSENT: "On WhatsApp",
    Use.REFUSAL: "Unsubscribed",
}


def rejections_of(job: Import) -> QuerySet[ImportProblem]:
    return job.problems.filter(is_rejection=True).order_by("row")


def warnings_of(job: Import) -> QuerySet[ImportProblem]:
    return job.problems.filter(is_rejection=False).order_by("row", "pk")


def rejected_rows_file(job: Import) -> StreamingHttpResponse:
    """The rows as they came, so that the same file can be corrected and imported."""
    layout = Layout.from_json(job.layout) if job.layout else Layout(None, 1, [])
    headings = [
        _HEADINGS_BY_USE.get(column.use, column.heading) if layout.header_row is None else column.heading
        for column in layout.columns
    ]
    problems = rejections_of(job).values_list("row", "message", "cells").iterator()
    rows = ([row, message, *(cells or ())] for row, message, cells in problems)
    return csv_download(f"import-{job.pk}-rejected-rows.csv", [*REJECTED_HEADINGS, *headings], rows)


def warnings_file(job: Import) -> StreamingHttpResponse:
    rows = warnings_of(job).values_list("row", "column", "value", "message").iterator()
    return csv_download(f"import-{job.pk}-warnings.csv", ["Row", "Column", "Value", "Warning"], rows)
