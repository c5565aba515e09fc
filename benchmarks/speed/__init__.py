"""How fast Wellsent sends, beside one Celery task a message and bare HTTP calls. See docs/performance.md."""
