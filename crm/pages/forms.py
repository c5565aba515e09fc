"""Makes a plain `{{ form }}` look right."""

from typing import Any

from django import forms
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest, QueryDict


def posted(request: HttpRequest) -> QueryDict | None:
    """A form's data. Unlike `request.POST or None`, it binds a post in which every tick box is clear."""
    return request.POST if request.method == "POST" else None


class StyledField(forms.BoundField):
    def build_widget_attrs(self, attrs: dict[str, Any], widget: forms.Widget | None = None) -> dict[str, Any]:
        widget = widget or self.field.widget
        attrs = super().build_widget_attrs(attrs, widget)
        classes = f"{_css_class(widget)} {widget.attrs.get('class', '')}"
        return attrs | {"class": classes.strip()}

    @property
    def is_tick_box(self) -> bool:
        return isinstance(self.field.widget, forms.CheckboxInput)

    @property
    def is_option_list(self) -> bool:
        return isinstance(self.field.widget, forms.RadioSelect)


class FormRenderer(TemplatesSetting):
    form_template_name = "pages/form.html"
    field_template_name = "pages/field.html"
    bound_field_class = StyledField


def _css_class(widget: forms.Widget) -> str:
    if isinstance(widget, forms.CheckboxInput | forms.RadioSelect):
        return "form-check-input"
    if isinstance(widget, forms.Select):
        return "form-select"
    return "" if widget.is_hidden else "form-control"
