"""Settings in three parts: the product's own, the web's, and those of the machine that it runs on."""

from crm.settings.base import *  # noqa: F403
from crm.settings.runtime import *  # noqa: F403
from crm.settings.web import *  # noqa: F403
