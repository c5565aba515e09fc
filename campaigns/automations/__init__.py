"""Messages that follow what people do: sequences and rules."""
