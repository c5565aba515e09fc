import io

import pytest

from contacts.importing import running
from contacts.importing.imports import ListDetails, import_now
from tests.contacts.importing.lists import read_list


@pytest.fixture
def read(tmp_path):
    """Reads text or bytes as a file, without the database."""

    def read_content(content, country="IN"):
        path = tmp_path / "upload"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_list(path, country)

    return read_content


@pytest.fixture
def run(actor):
    """Imports text from start to finish."""

    def run_import(text, name="Counter", opt_in=""):
        return import_now(io.BytesIO(text.encode()), "list.csv", ListDetails(name, opt_in_source=opt_in), actor)

    return run_import


@pytest.fixture(params=[1, 500], ids=["a row to a chunk", "one chunk"])
def any_chunk_size(request, monkeypatch):
    for name in ("FIRST_CHUNK_ROWS", "MIN_CHUNK_ROWS", "MAX_CHUNK_ROWS"):
        monkeypatch.setattr(running, name, request.param)
