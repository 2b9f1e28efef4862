"""Takes the place of Django's `{% csrf_token %}`, so that no form can forget the second field."""

from django import template
from django.template.defaulttags import CsrfTokenNode
from django.utils.html import format_html
from django.utils.safestring import SafeString

from accounts.repeats import MARKER

register = template.Library()


@register.simple_tag(takes_context=True)
def csrf_token(context: template.Context) -> SafeString:
    token = CsrfTokenNode().render(context)
    return format_html('{}<input type="hidden" name="{}" value="1">', token, MARKER)
