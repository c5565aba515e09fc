from base64 import b64encode

import qrcode
from qrcode.image.svg import SvgPathFillImage


def qr_image(text: str) -> str:
    """A data: address for an <img>, black on white in either colour scheme."""
    svg = qrcode.make(text, image_factory=SvgPathFillImage).to_string()
    return f"data:image/svg+xml;base64,{b64encode(svg).decode()}"
