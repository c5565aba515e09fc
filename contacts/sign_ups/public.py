"""The pages that anybody with the address can open. They take no phone number, so they can give none away."""

from ipaddress import ip_address, ip_network

from allauth.account.adapter import get_adapter
from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from contacts.models import MAX_NAME_LENGTH
from contacts.sign_ups import entries
from contacts.sign_ups.models import SignUpForm
from crm.errors import Refusal
from crm.pages.forms import posted
from crm.pages.qr_codes import qr_image
from crm.workspaces.tenancy import in_workspace


class VisitorForm(forms.Form):
    name = forms.CharField(
        label="Your name (optional)",
        max_length=MAX_NAME_LENGTH,
        required=False,
        widget=forms.TextInput(attrs={"autocomplete": "name", "dir": "auto"}),
    )
    agreed = forms.BooleanField(error_messages={"required": "Tick the box if you agree."})
    # The wording that the page showed, which is what they ticked.
    wording = forms.CharField(widget=forms.HiddenInput, required=False)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def sign_up(request: HttpRequest, token: str) -> HttpResponse:
    offer = _form_at(token)
    data, status = posted(request), 200 if offer.is_open else 410
    reworded = data is not None and data.get("wording", "").split() != offer.wording.split()
    form = VisitorForm(None if reworded else data, initial={"wording": offer.wording})
    form.fields["agreed"].label = offer.wording
    with in_workspace(offer.workspace):
        if offer.is_open and form.is_valid():
            try:
                entry = entries.start_sign_up(offer, form.cleaned_data["name"], _client(request), timezone.now())
            except Refusal as refusal:
                form.add_error(None, refusal.message)
                status = 429
            else:
                return redirect("sign_up_confirm", token, entry.code)
        context = {"offer": offer, "form": form, "reworded": reworded}
        return render(request, "contacts/sign_ups/public_form.html", context, status=status)


@never_cache
@require_safe
def confirm(request: HttpRequest, token: str, code: str) -> HttpResponse:
    offer = _form_at(token)
    with in_workspace(offer.workspace):
        entry = offer.entries.filter(code=code, created_at__gte=timezone.now() - entries.LIFETIME).first()
        if "HX-Request" in request.headers:
            return HttpResponse(status=204, headers={} if entry and not entry.confirmed_at else {"HX-Refresh": "true"})
        context: dict[str, object] = {"offer": offer, "entry": entry}
        if entry and not entry.confirmed_at:
            link = entries.whatsapp_link(entry)
            context |= {"message": entries.message_for(entry), "link": link, "qr": qr_image(link)}
        return render(request, "contacts/sign_ups/public_confirm.html", context, status=200 if entry else 410)


def _form_at(token: str) -> SignUpForm:
    return get_object_or_404(SignUpForm.unscoped.select_related("workspace", "channel"), token=token)


def _client(request: HttpRequest) -> str:
    """As sign-in counts clients, which knows of the proxy. One IPv6 household has a whole /64."""
    address = ip_address(get_adapter().get_client_ip(request))
    if address.version == 4:
        return str(address)
    return str(address.ipv4_mapped or ip_network(f"{address}/64", strict=False))
