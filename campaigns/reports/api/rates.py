"""REST: `rate-cards/`."""

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.reports.markets import published_cards
from campaigns.reports.models import RATE_DIGITS, RATE_PLACES, RateCard
from campaigns.reports.rates import delete_card, save_card
from crm.api.fields import WithoutNulls
from crm.api.views import WorkspaceViewSet


class PublishedRatesSerializer(WithoutNulls):
    currency = serializers.CharField(max_length=3)
    starts_on = serializers.DateField()
    rates = serializers.DictField(
        child=serializers.DictField(child=serializers.CharField()),
        required=False,
        help_text='By market, then category: {"India": {"marketing": "0.8631"}}.',
    )


class RateCardSerializer(PublishedRatesSerializer):
    id = serializers.CharField(read_only=True)
    per_dollar = serializers.DecimalField(
        RATE_DIGITS,
        RATE_PLACES,
        required=False,
        allow_null=True,
        help_text="Converts the dollar rate where no card has a price.",
    )


class PublishedCardsSerializer(serializers.Serializer):
    cards = PublishedRatesSerializer(many=True)


class RateCardViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, WorkspaceViewSet):
    area = "settings"
    queryset = RateCard.unscoped.none()
    serializer_class = RateCardSerializer

    def get_queryset(self) -> QuerySet[RateCard]:
        return RateCard.objects.all()

    @extend_schema(responses={201: RateCardSerializer})
    def create(self, request: Request) -> Response:
        return Response(RateCardSerializer(self._save(RateCard())).data, status=201)

    def partial_update(self, request: Request, pk: str) -> Response:
        """`rates` replaces all of the card's prices."""
        return Response(RateCardSerializer(self._save(self.get_object())).data)

    def destroy(self, request: Request, pk: str) -> Response:
        delete_card(self.get_object(), self.actor)
        return Response(status=204)

    @extend_schema(responses=PublishedCardsSerializer)
    @action(detail=False)
    def published(self, request: Request) -> Response:
        """The cards that come with Wellsent. The workspace's own are laid over them."""
        return Response(PublishedCardsSerializer({"cards": published_cards()}).data)

    def _save(self, card: RateCard) -> RateCard:
        given = RateCardSerializer(data=self.request.data, partial=card.pk is not None)
        given.is_valid(raise_exception=True)
        stored = {name: getattr(card, name) for name in ("currency", "starts_on", "rates", "per_dollar")}
        return save_card(card, self.actor, **stored | given.validated_data)
