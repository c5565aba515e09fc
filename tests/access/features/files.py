import io

from crm.media.storing import store
from tests.access.rules import AGENT, KEY, VIEWER, Rule
from tests.crm.media.examples import PNG

PAGES = {"media:file": Rule(get=VIEWER, of="stored_file"), "media:upload": Rule(post=AGENT)}
API = {
    "api:files-list": Rule(post=KEY),
    "api:files-detail": Rule(get=KEY, of="stored_file"),
    "api:files-content": Rule(get=KEY, of="stored_file"),
}


def samples(tenant):
    return {"stored_file": store(io.BytesIO(PNG), tenant.marker)}
