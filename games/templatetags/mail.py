from django import template

from games.notify import mail

register = template.Library()
register.simple_tag(mail.is_held_up, name="mail_is_held_up")
