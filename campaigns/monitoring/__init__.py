"""Metrics for Prometheus. They cover every app, and so sit in the top one."""
