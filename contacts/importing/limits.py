"""How much one import may hold, and the refusal of a file that cannot be read."""

MAX_FILE_BYTES = 500 * 2**20
MAX_UNPACKED_BYTES = 1024 * 2**20
MAX_ROWS = 5_000_000
MAX_COLUMNS = 500
MAX_CELL_LENGTH = 32_767  # Excel's own limit.
MAX_ROW_LENGTH = 1_000_000

SPLIT_IT = "Split it into smaller files and import them under the same list name."


class UnreadableFile(ValueError):
    """Nothing is imported. The message names the cause and the fix."""

    def __init__(self, message: str, cause: str = "unreadable") -> None:
        super().__init__(message)
        self.cause = cause


def check_file_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise UnreadableFile(f"This file is larger than {MAX_FILE_BYTES // 2**20} MB. {SPLIT_IT}")


def check_row(number: int, cells: list[str]) -> None:
    if number > MAX_ROWS:
        raise UnreadableFile(f"This file has more than {MAX_ROWS:,} rows. {SPLIT_IT}")
    if len(cells) > MAX_COLUMNS:
        raise UnreadableFile(f"Row {number} has more than {MAX_COLUMNS} columns. Delete those that you do not need.")
    if max(map(len, cells), default=0) > MAX_CELL_LENGTH:
        raise overlong(number)


def overlong(row: int) -> UnreadableFile:
    return UnreadableFile(
        f"Row {row} is too long: a cell holds at most {MAX_CELL_LENGTH:,} characters and a row {MAX_ROW_LENGTH:,}. "
        'Shorten it, or look there for a quotation mark (") that is never closed.'
    )
