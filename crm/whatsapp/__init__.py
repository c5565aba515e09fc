"""Meta's side: the Graph client, numbers, templates, error codes and webhook bodies."""
