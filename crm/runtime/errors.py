class CannotStart(Exception):
    """Something that the operator has to put right. The message names the cause and the fix."""
