import os
import sys

from crm import settings as product
from crm.settings import *  # noqa: F403

if os.environ.get("WELLSENT_PART", "") == os.environ.get("PROBE_BROKEN_PART"):
    sys.exit("Broken by the test.")

INSTALLED_APPS = ["tests.crm.runtime.probe", *product.INSTALLED_APPS]
ROOT_URLCONF = "tests.crm.runtime.probe.urls"
CELERY_BEAT_SCHEDULE = product.CELERY_BEAT_SCHEDULE | {
    "probe": {"task": "tests.crm.runtime.probe.tasks.note", "schedule": 1, "args": ["beat"]}
}
