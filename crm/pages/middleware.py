from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from crm.middleware import Handler


def reload_when_signed_out(get_response: Handler) -> Handler:
    """htmx would follow the redirect and put the sign-in page inside a fragment. Have it reload the whole page."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        target = response.get("Location", "") if "HX-Request" in request.headers else ""
        if target and target.startswith((settings.LOGIN_URL, reverse("two_factor"))):
            return HttpResponse(status=204, headers={"HX-Refresh": "true"})
        return response

    return middleware
