"""Amounts and figures, as the API gives them."""

from typing import Any

from rest_framework import serializers

from campaigns.reports.charges import Cost
from campaigns.reports.figures import LABELS, Figures
from campaigns.reports.money import Money, plain


class AmountSerializer(serializers.Serializer):
    amount = serializers.CharField(help_text="An exact decimal.")
    currency = serializers.CharField()


def amounts(money: Money) -> list[dict[str, str]]:
    return [{"amount": plain(amount), "currency": currency} for currency, amount in money.amounts.items()]


class CostSerializer(serializers.Serializer):
    amount = serializers.CharField(
        allow_null=True, help_text="An exact decimal. Null while some country has no rate in this currency."
    )
    currency = serializers.CharField(help_text="The one that Meta bills the number's account in.")
    is_estimate = serializers.BooleanField()
    parts = AmountSerializer(many=True, help_text="By currency. What has no rate in `currency` is in US dollars.")


def cost_in(currency: str, cost: Cost) -> dict[str, Any]:
    amount = None if cost.money.amounts.keys() - {currency} else plain(cost.money.part_in(currency))
    return {"amount": amount, "currency": currency, "is_estimate": bool(cost.estimated), "parts": amounts(cost.money)}


class FiguresSerializer(serializers.Serializer):
    cost = AmountSerializer(many=True, help_text="Of delivered messages, by currency.")
    cost_is_estimate = serializers.BooleanField()
    saved = AmountSerializer(many=True, help_text="The most that the `spared` messages would have cost.")
    revenue = AmountSerializer(many=True)

    def get_fields(self) -> dict[str, serializers.Field]:
        counts: dict[str, serializers.Field] = {
            name: serializers.IntegerField(help_text=label) for name, label in LABELS.items()
        }
        return counts | super().get_fields()

    def to_representation(self, instance: Figures) -> dict[str, Any]:
        money = {"cost": instance.cost.money, "saved": instance.saved, "revenue": instance.revenue}
        values: dict[str, Any] = {name: instance.counts[name] for name in LABELS}
        values |= {name: amounts(each) for name, each in money.items()}
        return super().to_representation(values | {"cost_is_estimate": bool(instance.cost.estimated)})


class ReportLineSerializer(serializers.Serializer):
    name = serializers.CharField()
    value = serializers.CharField(help_text="Give it under the breakdown's name to narrow a report or its rows.")
    figures = FiguresSerializer()
