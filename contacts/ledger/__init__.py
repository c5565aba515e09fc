"""One person's lines of the consent ledger, to hand over."""
