from io import BytesIO

import qrcode
from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from qrcode.image.pure import PyPNGImage
from qrcode.image.svg import SvgPathFillImage

from crm.errors import Refusal
from deliveries.chat_links.models import ChatLink

KINDS = {"svg": (SvgPathFillImage, "image/svg+xml"), "png": (PyPNGImage, "image/png")}
# A usual code is then about 1,000 pixels wide, which prints well at 8 cm.
_PIXELS_PER_SQUARE = 20


def qr_download(link: ChatLink, kind: str) -> HttpResponse:
    if link.url is None:
        raise Refusal("An ad has no link of its own, and so no QR code.")
    if kind not in KINDS:
        raise Refusal("Ask for svg or png.", field="type")
    factory, content_type = KINDS[kind]
    file = BytesIO()
    qrcode.make(link.url, image_factory=factory, box_size=_PIXELS_PER_SQUARE).save(file)
    disposition = content_disposition_header(True, f"{slugify(link.name) or 'chat-link'}.{kind}")
    return HttpResponse(file.getvalue(), content_type, headers={"Content-Disposition": disposition})
