from django.conf import settings
from django.http import HttpRequest, HttpResponse

from crm.middleware import Handler


def reload_when_signed_out(get_response: Handler) -> Handler:
    """htmx would follow the redirect and put the sign-in page inside a fragment. Have it reload the whole page."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if "HX-Request" in request.headers and response.get("Location", "").startswith(settings.LOGIN_URL):
            return HttpResponse(status=204, headers={"HX-Refresh": "true"})
        return response

    return middleware
