"""Files that are sent or received: stored privately, uploaded to Meta and fetched from it."""
