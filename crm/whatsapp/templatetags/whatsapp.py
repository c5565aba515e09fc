from django import template

from crm.whatsapp import errors, wording

register = template.Library()
register.filter(errors.explain)
register.filter(wording.health_findings)
register.filter(wording.health_label)
register.filter(wording.plain)
register.filter(wording.quality_label)
register.filter(wording.sending_label)
register.filter(wording.template_status_label)
