from campaigns.studio import drafting
from campaigns.studio.definition import Button, Card, Definition
from campaigns.studio.models import Submission
from crm.whatsapp.models import Template
from tests.access.rules import KEY, MARKETER, VIEWER, Rule

PAGES = {
    "studio:new": Rule(MARKETER, MARKETER),
    "studio:draft": Rule(MARKETER, MARKETER, of="template_draft"),
    "studio:live": Rule(post=MARKETER, of="template_draft"),
    "studio:detail": Rule(VIEWER, of="rejected_template"),
    "studio:verdict": Rule(VIEWER, of="rejected_template"),
    "studio:start_from": Rule(post=MARKETER, of="rejected_template"),
    "studio:delete": Rule(MARKETER, MARKETER, of="rejected_template"),
    "studio:unpause": Rule(post=MARKETER, of="rejected_template"),
    "studio:repoint": Rule(post=MARKETER, of="rejected_template"),
}
API = {
    "api:templates-list": Rule(KEY),
    "api:templates-detail": Rule(KEY, delete=KEY, of="rejected_template"),
    "api:templates-usage": Rule(KEY, of="rejected_template"),
    "api:templates-content-check": Rule(KEY, of="rejected_template"),
    **{
        f"api:templates-{action}": Rule(post=KEY, of="rejected_template")
        for action in ("edit", "add-language", "copy", "copy-without-promotion", "repoint", "unpause")
    },
    "api:templates-copy-to-workspace": Rule(post=KEY, of="rejected_template"),
    "api:template-starters-list": Rule(KEY),
    "api:template-drafts-list": Rule(KEY, KEY),
    "api:template-drafts-detail": Rule(KEY, patch=KEY, delete=KEY, of="template_draft"),
    "api:template-drafts-check": Rule(post=KEY),
    "api:template-drafts-submit": Rule(post=KEY, of="template_draft"),
    "api:template-drafts-as-new": Rule(post=KEY, of="template_draft"),
}


def samples(tenant):
    marker, account = tenant.marker, tenant.shop.channel.account
    buttons = [Button("link", marker, marker, marker, marker, count_clicks=True)]
    texts = dict.fromkeys(["name", "header_text", "footer", "code_button"], marker)
    definition = Definition(
        **texts, body=marker + " {{1}}", examples={"1": marker}, buttons=buttons, cards=[Card("", marker, buttons)]
    )
    # Meta does not know it, so the walk's deletions leave the sandbox as it was.
    rejected = Template.objects.create(
        account=account,
        meta_id="1",
        name="rejected",
        language="en",
        category="UTILITY",
        status="REJECTED",
        status_reason=marker,
        components=[{"type": "BODY", "text": f"{marker} Shop now"}],
    )
    Submission.objects.create(
        template=rejected, content=definition.to_json(), is_edit=False, was_approved=False, submitted_by=marker
    )
    return {"template_draft": drafting.start_draft(account, definition), "rejected_template": rejected}
