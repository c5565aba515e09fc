"""A sample picture for the sample shop's lookbook, drawn here as a block print."""

import io
import struct
import zlib

from crm.media.naming import keep_for_sending
from crm.media.storing import store
from crm.whatsapp.models import Template

_TILE, _ACROSS, _DOWN = 80, 10, 6
_MARIGOLD, _CREAM, _INDIGO = (238, 160, 32), (247, 238, 220), (36, 52, 110)


def add_lookbook_picture() -> None:
    picture = store(io.BytesIO(_block_print()), "Sample lookbook.png")
    keep_for_sending(picture.reference, "file")
    Template.objects.filter(name="lookbook").update(example_files={"header.1": picture.pk})


def _block_print() -> bytes:
    rows = (b"\0" + b"".join(bytes(_colour(x, y)) for x in range(_TILE)) * _ACROSS for y in range(_TILE))
    header = struct.pack(">IIBBBBB", _TILE * _ACROSS, _TILE * _DOWN, 8, 2, 0, 0, 0)
    chunks = (b"IHDR" + header, b"IDAT" + zlib.compress(b"".join(rows) * _DOWN), b"IEND")
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4) for chunk in chunks
    )


def _colour(x: int, y: int) -> tuple[int, int, int]:
    from_centre = abs(x - _TILE // 2) + abs(y - _TILE // 2)
    if from_centre < 16:
        return _MARIGOLD
    return _CREAM if 24 < from_centre < 29 or from_centre > 72 else _INDIGO
