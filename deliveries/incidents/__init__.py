"""Meta's spam restriction (131048): noticing it, keeping a record of it, and what may go while the number recovers."""
