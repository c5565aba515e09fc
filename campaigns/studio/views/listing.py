"""The list of templates, and the page that starts a new one."""

from django import forms
from django.db.models import Q
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render

from campaigns.studio import drafting, starters
from campaigns.studio.components import as_template
from campaigns.studio.languages import language_name
from campaigns.studio.library import usual_language
from campaigns.studio.models import Draft
from campaigns.studio.rejections import rejection_of
from campaigns.studio.review import review_of_template, was_recategorised
from campaigns.studio.views.showing import example_preview, one_number_for_each_account
from crm.pages.paging import paginate
from crm.pages.refusals import refusal_as_message
from crm.whatsapp import content
from crm.whatsapp.models import Category, Channel, Template
from crm.whatsapp.template_sync import GONE
from crm.workspaces.access import WorkspaceRequest, workspace_view
from crm.workspaces.models import Role

TEMPLATES_PER_PAGE = 24
_STATUS_FILTERS = {
    "approved": Q(status="APPROVED"),
    "other": ~Q(status__in=["APPROVED", *GONE]),
    "deleted": Q(status__in=GONE),
}
_BLANKS = {
    "marketing": ("speakerphone", "Marketing", "Offers, news and reminders, for people who agreed to them."),
    "utility": ("receipt", "Utility", "An update on someone's own order, booking or account."),
    "carousel": ("photo", "Carousel", "Marketing with 2 to 10 cards to swipe through."),
    "authentication": ("shield-lock", "Authentication", "A one-time code, in Meta's own words."),
}


class TemplateFilterForm(forms.Form):
    name = forms.CharField(required=False, max_length=512)
    category = forms.ChoiceField(required=False, choices=[("", "Any"), *Category.choices])
    status = forms.ChoiceField(
        required=False,
        choices=[("", "Any but deleted"), ("approved", "Approved"), ("other", "Not approved"), ("deleted", "Deleted")],
    )
    number = forms.IntegerField(required=False, widget=forms.HiddenInput)


@workspace_view(get=Role.VIEWER)
def template_list(request: WorkspaceRequest) -> HttpResponse:
    form = TemplateFilterForm(request.GET)
    form.is_valid()
    wanted = form.cleaned_data
    templates = Template.objects.filter(_STATUS_FILTERS.get(wanted.get("status", ""), ~Q(status__in=GONE)))
    if wanted.get("name"):
        templates = templates.filter(name__icontains=wanted["name"].replace(" ", "_"))
    if wanted.get("category"):
        templates = templates.filter(category=wanted["category"])
    channels = list(Channel.objects.select_related("workspace").order_by("pk"))
    if wanted.get("number"):
        templates = templates.filter(account__in=[one.account_id for one in channels if one.pk == wanted["number"]])
    page = paginate(request, templates.order_by("name", "language", "pk"), size=TEMPLATES_PER_PAGE)
    filtered = any(wanted.values())
    drafts = [] if filtered or page.previous_url else Draft.objects.order_by("-saved_at")
    context = {
        "form": form,
        "page": page,
        "cards": [_card(one, [each for each in channels if each.account_id == one.account_id]) for one in page],
        "drafts": [(draft, language_name(draft.content["language"])) for draft in drafts],
        "channels": channels,
        "filtered": filtered,
    }
    return render(request, "campaigns/studio/list.html", context)


@workspace_view(get=Role.MARKETER, post=Role.MARKETER)
def new(request: WorkspaceRequest) -> HttpResponse:
    channels = one_number_for_each_account()
    wanted = request.POST.get("number") or request.GET.get("number")
    channel = next((one for one in channels if str(one.pk) == wanted), channels[0] if channels else None)
    language = _starter_language(request.POST.get("language") or request.GET.get("language", ""), channel)
    library = starters.starters(starters.business_name(channel), language) if channel else {}
    choice = request.POST.get("start", "")
    if channel and (choice in library or choice in _BLANKS):
        if wanted and wanted != str(channel.pk):
            raise Http404
        definition = (
            library[choice].definition if choice in library else starters.blank(choice, usual_language(channel))
        )
        with refusal_as_message(request):
            draft = drafting.start_draft(channel.account, definition)
            return redirect("studio:draft", request.workspace.slug, draft.pk)
    context = {
        "channels": channels,
        "channel": channel,
        "blanks": _BLANKS,
        "language": language.partition("_")[0],
        "languages": [(code.partition("_")[0], language_name(code)) for code in starters.STARTER_LANGUAGES],
        "library": [(starter, example_preview(as_template(starter.definition))) for starter in library.values()],
    }
    return render(request, "campaigns/studio/new.html", context)


def _starter_language(stem: str, channel: Channel | None) -> str:
    """The account's own code for that language, such as es_MX, if it has one."""
    codes = {code.partition("_")[0]: code for code in starters.STARTER_LANGUAGES}
    usual = usual_language(channel, stem if stem in codes else "") if channel else "en"
    if stem in codes and not usual.startswith(stem):
        return codes[stem]
    return usual if starters.has_starters(usual) else "en"


def _card(template: Template, channels: list[Channel]) -> dict[str, object]:
    review = review_of_template(template, channels[0] if channels else None)
    return {
        "template": template,
        "language": language_name(template.language),
        "preview": example_preview(template),
        "unsupported": content.unsupported_reason(template),
        "rejection": rejection_of(template),
        "recategorised": was_recategorised(template),
        "promotion": review.promotion,
        "faults": sum(not check.passed for check in review.checks),
        "channels": channels,
    }
