"""When something happens, if conditions hold, then act."""
