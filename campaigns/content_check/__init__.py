"""Reads a template's words as a wary customer would. Nothing here touches the database."""

from campaigns.content_check.advice import Check, advice_for
from campaigns.content_check.phrases import reads_language
from campaigns.content_check.promotion import (
    Passage,
    Promotion,
    promotion_in,
    promotional_spans,
    promotional_wording,
    without_promotion,
)

__all__ = [
    "Check",
    "Passage",
    "Promotion",
    "advice_for",
    "promotion_in",
    "promotional_spans",
    "promotional_wording",
    "reads_language",
    "without_promotion",
]
