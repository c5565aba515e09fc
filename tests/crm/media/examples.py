"""The smallest files of each type."""

import io
import struct
import zlib

from crm.media.storing import store


def png(width=2, height=2, colour=(230, 150, 30)):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
    pixels = chunk(b"IDAT", zlib.compress((b"\0" + bytes(colour) * width) * height))
    return b"\x89PNG\r\n\x1a\n" + header + pixels + chunk(b"IEND", b"")


def box(kind, data=b""):
    return struct.pack(">I", len(data) + 8) + kind + data


def mp4(*tracks, brand=b"isom", codec=b"avcC"):
    index = b"".join(box(b"hdlr", bytes(8) + track) for track in tracks) + box(codec)
    return box(b"ftyp", brand + bytes(4)) + box(b"mdat", bytes(50)) + box(b"moov", index)


PNG = png()
MP4 = mp4(b"vide", b"soun")
PDF = b"%PDF-1.4\n%%EOF\n"
OPUS = b"OggS" + bytes(24) + b"OpusHead"


def stored(content=PNG, name="photo.png", **options):
    return store(io.BytesIO(content), name, **options)


def media_header(kind):
    return {"type": "HEADER", "format": kind}


def carousel(cards=2):
    link = {"type": "URL", "text": "See it", "url": "https://shop.example/{{1}}"}
    buttons = {"type": "BUTTONS", "buttons": [{"type": "QUICK_REPLY", "text": "Keep one"}, link]}
    card = {"components": [media_header("IMAGE"), {"type": "BODY", "text": "Only {{1}} today"}, buttons]}
    return [{"type": "BODY", "text": "Hi {{1}}, new this week."}, {"type": "CAROUSEL", "cards": [card] * cards}]
