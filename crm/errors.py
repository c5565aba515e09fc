"""The one exception that use cases raise towards people."""


class Refusal(Exception):
    """A request that cannot be carried out. The message names the cause and the fix, in a shop owner's words."""

    def __init__(self, message: str, *, field: str | None = None, code: str = "refused") -> None:
        super().__init__(message)
        self.message = message
        self.field = field
        self.code = code
