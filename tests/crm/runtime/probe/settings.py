from crm import settings as product
from crm.settings import *  # noqa: F403

INSTALLED_APPS = ["tests.crm.runtime.probe", *product.INSTALLED_APPS]
ROOT_URLCONF = "tests.crm.runtime.probe.urls"
