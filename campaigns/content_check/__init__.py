"""Reads a template's words as a wary customer would. Nothing here touches the database."""

from campaigns.content_check.advice import Check, advice_for
from campaigns.content_check.promotion import Passage, Promotion, promotion_in

__all__ = ["Check", "Passage", "Promotion", "advice_for", "promotion_in"]
