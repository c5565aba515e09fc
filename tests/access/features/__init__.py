"""A module here may have the tables ENTRANCE, PAGES and API, and `samples(tenant)` to make the rows that they name."""

import pkgutil
from importlib import import_module

FEATURES = [import_module(f"{__name__}.{module.name}") for module in pkgutil.iter_modules(__path__)]
