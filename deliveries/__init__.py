"""Every message: the gate, sending, statuses, reasons and Meta's webhooks."""
