"""Removing an erased person from the places that no key leads to, and keeping old data from bringing them back."""
