"""Settings, Costs."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone

from campaigns.reports.markets import Charge, calling_codes, published_cards
from campaigns.reports.models import RATE_DIGITS, RATE_PLACES, RateCard
from campaigns.reports.money import plain
from campaigns.reports.prices import PriceList, billing_currencies
from campaigns.reports.rates import delete_card, save_card
from crm.pages.forms import posted
from crm.pages.refusals import refusal_on_form
from crm.workspaces.access import WorkspaceRequest, workspace_view
from crm.workspaces.models import Role


class CardForm(forms.Form):
    currency = forms.CharField(max_length=3, help_text="The one that Meta bills you in, such as EUR.")
    starts_on = forms.DateField(
        label="In force from",
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
        help_text="Messages delivered before this day keep their price.",
    )
    per_dollar = forms.DecimalField(
        label="One US dollar buys",
        required=False,
        max_digits=RATE_DIGITS,
        decimal_places=RATE_PLACES,
        help_text="Optional. It converts the dollar rate where you give no price, as an estimate.",
    )


@workspace_view(get=Role.VIEWER)
def rates(request: WorkspaceRequest) -> HttpResponse:
    prices, today, billed_in = PriceList(), timezone.localdate(), billing_currencies()
    currencies = list(dict.fromkeys([*billed_in, *(card.currency for card in prices.cards if card.pk)]))
    currency = next((each for each in currencies if each == request.GET.get("currency")), currencies[0])
    context = {
        "own": RateCard.objects.order_by("-starts_on", "currency"),
        "published": published_cards()[-1],
        "currencies": currencies,
        "currency": currency,
        "categories": Charge.labels,
        "markets": [
            (market, [(each.label, prices.in_market(currency, market, each, today)) for each in Charge])
            for market in calling_codes()
        ],
    }
    return render(request, "campaigns/reports/rates.html", context)


@workspace_view(get=Role.ADMIN, post=Role.ADMIN)
def edit_card(request: WorkspaceRequest, pk: int | None = None) -> HttpResponse:
    new = RateCard(currency=billing_currencies()[0], starts_on=timezone.localdate())
    card = get_object_or_404(RateCard, pk=pk) if pk is not None else new
    form = CardForm(posted(request), initial=vars(card) | {"per_dollar": card.per_dollar and plain(card.per_dollar)})
    typed = {
        market: {
            each: request.POST.get(f"{market}/{each}", card.rates.get(market, {}).get(each, ""))
            for each in Charge.values
        }
        for market in calling_codes()
    }
    if form.is_valid():
        with refusal_on_form(form):
            save_card(card, request.actor, rates=typed, **form.cleaned_data)
            messages.success(request, f"Saved the {card}.")
            return redirect("reports:rates", request.workspace.slug)
    context = {"form": form, "pk": pk, "typed": typed, "categories": Charge.labels}
    return render(request, "campaigns/reports/rate_card.html", context)


@workspace_view(post=Role.ADMIN)
def remove_card(request: WorkspaceRequest, pk: int) -> HttpResponse:
    card = get_object_or_404(RateCard, pk=pk)
    delete_card(card, request.actor)
    messages.success(request, f"Deleted the {card}.")
    return redirect("reports:rates", request.workspace.slug)
