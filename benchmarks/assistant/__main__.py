"""python -m benchmarks.assistant tuning|held-out [--show] [--api-url URL --model NAME]"""

import os
from importlib import import_module

import django

# Gives this process a scratch folder and a PostgreSQL of its own, and no way to reach Meta.
from tests.environment import cluster

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()
import_module("benchmarks.assistant.command").main(cluster)
