from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe


@csrf_exempt
@require_safe
def reference(request: HttpRequest) -> HttpResponse:
    """The schema, to browse and try. Every file that it loads is served from here."""
    return HttpResponse(render_to_string("api/reference.html"))
