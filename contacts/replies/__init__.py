"""Reads a customer's reply as an opt-out, an opt-in, a doubtful case or ordinary talk."""

from contacts.replies.reading import Reading, read_reply

__all__ = ["Reading", "read_reply"]
