"""`wellsent health`, for a machine that may have no port to ask. It does not load Django, so it can run often."""

from urllib.parse import urlsplit

from crm.runtime.address import Address
from crm.runtime.data_folder import data_dir_path, last_listen_url, last_parts
from crm.runtime.errors import CannotStart
from crm.runtime.locks import is_locked
from crm.runtime.pulse import parts_not_well


def check() -> None:
    data_dir = data_dir_path()
    parts = last_parts(data_dir)
    if not parts or not is_locked(data_dir / "run" / "children.lock"):
        raise CannotStart(f"Wellsent is not running with the data in {data_dir}. Start it, or set DATA_DIR.")
    unwell = parts_not_well(data_dir, parts)
    if "web" in parts and not unwell:
        url = urlsplit(last_listen_url(data_dir))
        unwell = [] if Address(url.hostname or "", url.port or 80).is_healthy() else ["web (see /healthz)"]
    if unwell:
        raise CannotStart(f"Not working: {', '.join(unwell)}")
    print(f"Working: {', '.join(parts)}")
