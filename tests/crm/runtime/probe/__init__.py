"""An app added to the real product, whose tasks and pages show a test what the processes do."""

ENV = {"DJANGO_SETTINGS_MODULE": "tests.crm.runtime.probe.settings"}
