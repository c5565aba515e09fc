"""What the studio's routes take and give."""

import re
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from campaigns.studio.definition import LONGEST_TEXT, MOST_EXAMPLES, MOST_PARTS, ButtonKind, Header
from campaigns.studio.models import Draft
from campaigns.studio.rejections import rejection_of
from campaigns.studio.review import review_of
from crm.api.fields import IdField, WithoutNulls
from crm.media.models import File
from crm.text import storable
from crm.whatsapp import content
from crm.whatsapp.models import Category, Channel, Template


def _text(help_text: str = "", longest: int = LONGEST_TEXT) -> serializers.CharField:
    return serializers.CharField(required=False, allow_blank=True, max_length=longest, help_text=help_text or None)


def _file() -> serializers.CharField:
    about = "The id that POST files/ gave."
    return serializers.CharField(required=False, allow_blank=True, help_text=about, validators=[_must_be_ours])


def _must_be_ours(file_id: str) -> None:
    if not re.fullmatch("[1-9][0-9]{0,17}", file_id) or not File.objects.filter(pk=file_id, is_received=False).exists():
        raise serializers.ValidationError("This workspace has no such file. Give the id that POST files/ gave.")


class TemplateButtonSerializer(WithoutNulls):
    kind = serializers.ChoiceField(ButtonKind.choices)
    text = _text()
    url = _text("It may end in {{1}}.")
    phone = _text()
    example = _text("The coupon code, or what fills the end of the link.")
    count_clicks = serializers.BooleanField(required=False)


class TemplateCardSerializer(WithoutNulls):
    file = _file()
    body = _text()
    buttons = serializers.ListField(child=TemplateButtonSerializer(), required=False, max_length=MOST_PARTS)


class TemplateDefinitionSerializer(WithoutNulls):
    name = _text()
    language = _text(longest=20)
    category = serializers.ChoiceField(Category.choices, required=False)
    header = serializers.ChoiceField(Header.choices, required=False)
    header_text = _text()
    header_file = _file()
    body = _text()
    footer = _text()
    buttons = serializers.ListField(child=TemplateButtonSerializer(), required=False, max_length=MOST_PARTS)
    cards = serializers.ListField(child=TemplateCardSerializer(), required=False, max_length=MOST_PARTS)
    card_media = serializers.ChoiceField([Header.IMAGE.value, Header.VIDEO.value], required=False)
    examples = serializers.DictField(child=_text(), required=False, help_text="By the variable's key.")
    security_advice = serializers.BooleanField(required=False)
    expires_minutes = serializers.IntegerField(required=False, allow_null=True, min_value=0, max_value=999_999)
    code_button = _text()

    def validate_examples(self, examples: dict[str, str]) -> dict[str, str]:
        if len(examples) > MOST_EXAMPLES or any(len(key) > 200 or storable(key) != key for key in examples):
            raise serializers.ValidationError(f"Give up to {MOST_EXAMPLES} examples, each under its variable's key.")
        return examples


class NewTemplateDraftSerializer(TemplateDefinitionSerializer):
    channel = IdField(Channel)
    starter = serializers.CharField(required=False, help_text="A starter's name. The other keys override its own.")


class TemplateProblemSerializer(serializers.Serializer):
    field = serializers.CharField()
    message = serializers.CharField()
    blocks = serializers.BooleanField()


class ContentAdviceSerializer(serializers.Serializer):
    code = serializers.CharField()
    title = serializers.CharField()
    passed = serializers.BooleanField()
    advice = serializers.CharField()


class ContentCheckSerializer(serializers.Serializer):
    promotional_words = serializers.SerializerMethodField()
    advice = ContentAdviceSerializer(source="checks", many=True)
    knows_language = serializers.BooleanField(source="is_read", help_text="If not, promotion may go unnoticed.")

    def get_promotional_words(self, review: Any) -> list[str]:
        return review.promotion.words if review.promotion else []


class TemplateReviewSerializer(ContentCheckSerializer):
    problems = TemplateProblemSerializer(many=True)


class TemplateDraftSerializer(serializers.Serializer):
    id = serializers.CharField()
    waba_id = serializers.CharField(source="account.waba_id")
    definition = TemplateDefinitionSerializer(source="content")
    edits = serializers.CharField(source="edits_id", allow_null=True)
    replaces = serializers.CharField(source="replaces_id", allow_null=True)
    refusal = serializers.CharField()
    saved_at = serializers.DateTimeField()


class ReviewedTemplateDraftSerializer(TemplateDraftSerializer):
    review = serializers.SerializerMethodField()

    @extend_schema_field(TemplateReviewSerializer)
    def get_review(self, draft: Draft) -> Any:
        return TemplateReviewSerializer(review_of(draft)).data


class VariableSerializer(serializers.Serializer):
    key = serializers.CharField()
    description = serializers.CharField(source="label")
    example = serializers.CharField()
    kind = serializers.CharField()


class TemplateRejectionSerializer(serializers.Serializer):
    reason = serializers.CharField()
    fix = serializers.CharField()


class TemplateSerializer(serializers.ModelSerializer):
    id = serializers.CharField()
    waba_id = serializers.CharField(source="account.waba_id")
    variables = serializers.SerializerMethodField()
    unsupported_reason = serializers.SerializerMethodField()
    rejection = serializers.SerializerMethodField()

    class Meta:
        model = Template
        fields = (
            *("id", "name", "language", "category", "status", "status_reason", "quality", "hold_code", "waba_id"),
            *("components", "variables", "unsupported_reason", "earlier_category", "rejection"),
        )

    @extend_schema_field(VariableSerializer(many=True))
    def get_variables(self, template: Template) -> Any:
        return VariableSerializer(content.variables_of(template), many=True).data

    def get_unsupported_reason(self, template: Template) -> str:
        return content.unsupported_reason(template)

    @extend_schema_field(TemplateRejectionSerializer(allow_null=True))
    def get_rejection(self, template: Template) -> Any:
        rejection = rejection_of(template)
        return TemplateRejectionSerializer(rejection).data if rejection else None
