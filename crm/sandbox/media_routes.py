"""The Graph endpoints that take and give files."""

import secrets

from aiohttp import web

from .access import NODE, VERSION, Access, parameters_of, success, unknown_object
from .errors import GraphError
from .media import ADDRESS_LASTS, LARGEST, SAMPLE_TYPES, UPLOAD_LASTS, Media, Sample, check_upload
from .number import MANAGEMENT, MESSAGING
from .sending import check_messaging_product

SESSION = VERSION + "/{id:upload:[^/]+}"
DOWNLOADS = "/whatsapp_business/attachments/"


class MediaRoutes:
    def __init__(self, access: Access) -> None:
        self.access, self.sandbox, self.shelf = access, access.sandbox, access.sandbox.shelf

    def routes(self) -> list[web.RouteDef]:
        return [
            web.post(NODE + "/media", self.upload),
            web.get(DOWNLOADS, self.download),
            web.get(VERSION + "/app", self.describe_app),
            web.post(NODE + "/uploads", self.start_sample),
            web.post(SESSION, self.continue_sample),
            web.get(SESSION, self.describe_sample),
            web.delete(NODE, self.delete),
        ]

    async def upload(self, request: web.Request) -> web.Response:
        number = self.access.number(request, MESSAGING)
        check_messaging_product(await parameters_of(request))
        file = (await request.post()).get("file")
        if not isinstance(file, web.FileField):
            raise GraphError(100, "The parameter file is required.")
        with file.file:
            content = file.file.read()
        if number.refuse_uploads_with is not None:
            raise GraphError(number.refuse_uploads_with)
        check_upload(file.content_type, content)
        expires_at = self.sandbox.clock() + UPLOAD_LASTS
        media = self.shelf.keep(Media(number.phone_number_id, file.filename, file.content_type, content, expires_at))
        number.uploads.append(media)
        return web.json_response({"id": media.id})

    def describe(self, request: web.Request) -> web.Response:
        media, secret = self._media(request), secrets.token_urlsafe(24)
        self.shelf.addresses[secret] = media.id, self.sandbox.clock() + ADDRESS_LASTS
        about = {"id": media.id, "mime_type": media.mime_type, "sha256": media.digest.hex()}
        address = str(request.url.with_path(DOWNLOADS).with_query(mid=media.id, hash=secret))
        return web.json_response(
            about | {"messaging_product": "whatsapp", "file_size": len(media.content), "url": address}
        )

    async def download(self, request: web.Request) -> web.Response:
        account, now = self.access.caller(request, MESSAGING).account, self.sandbox.clock()
        media_id, until = self.shelf.addresses.get(request.query.get("hash", ""), ("", 0))
        media = self.shelf.find(media_id, now)
        if media is None or now >= until or self.sandbox.numbers[media.phone_number_id].account is not account:
            return web.Response(status=404)
        return web.Response(body=media.content, headers={"Content-Type": media.mime_type})

    async def delete(self, request: web.Request) -> web.Response:
        del self.shelf.media[self._media(request).id]
        return success()

    async def describe_app(self, request: web.Request) -> web.Response:
        return web.json_response({"id": self.access.caller(request, MANAGEMENT).app_id, "name": "Sandbox app"})

    async def start_sample(self, request: web.Request) -> web.Response:
        app_id, given = self.access.caller(request, MANAGEMENT).app_id, await parameters_of(request)
        if request.match_info["id"] not in (app_id, "app"):
            raise unknown_object(request)
        name, length = str(given.get("file_name", "")), str(given.get("file_length"))
        if not length.isdecimal() or len(length) > 12 or not 0 < int(length) <= LARGEST:
            raise GraphError(100, f"Param file_length must be a number from 1 to {LARGEST}.")
        if given.get("file_type") not in SAMPLE_TYPES:
            raise GraphError(100, f"Param file_type must be one of {', '.join(SAMPLE_TYPES)}.")
        if set(name) & set("\\/<@%"):
            raise GraphError(100, "Param file_name holds a character that is not allowed.")
        sample = Sample(app_id, name, given["file_type"], int(length))
        self.shelf.samples[sample.id] = sample
        return web.json_response({"id": f"{sample.id}?sig={secrets.token_urlsafe(12)}"})

    async def continue_sample(self, request: web.Request) -> web.Response:
        sample = self._sample(request)
        sample.append(request.headers.get("file_offset", ""), await request.read())
        return web.json_response({"h": sample.handle} if sample.handle else _progress(sample))

    async def describe_sample(self, request: web.Request) -> web.Response:
        return web.json_response(_progress(self._sample(request)))

    def _media(self, request: web.Request) -> Media:
        account = self.access.caller(request, MESSAGING).account
        media = self.shelf.find(request.match_info["id"], self.sandbox.clock())
        if (
            media is None
            or self.sandbox.numbers[media.phone_number_id].account is not account
            or request.query.get("phone_number_id", media.phone_number_id) != media.phone_number_id
        ):
            raise unknown_object(request)
        return media

    def _sample(self, request: web.Request) -> Sample:
        app_id = self.access.caller(request, MANAGEMENT).app_id
        sample = self.shelf.samples.get(request.match_info["id"])
        if sample is None or sample.app_id != app_id:
            raise unknown_object(request)
        return sample


def _progress(sample: Sample) -> dict[str, object]:
    return {"id": sample.id, "file_offset": len(sample.content)}
