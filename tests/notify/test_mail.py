import re
from urllib.parse import urlencode

import pytest
from django.core.mail import EmailMessage

from games.members import closing
from games.models import Notice, OutboxItem
from games.notify import mail
from tests.support.cast import PASSWORD, client_of, eventually
from tests.support.mail import MailServer, sent_mail
from tests.support.servers import fetch, submit

HELD_UP = "cannot send email just now"


@pytest.fixture(params=["smtp+tls", "smtp+ssl"])
def mail_server(request, tmp_path):
    made = MailServer(tmp_path, request.param)
    yield made
    made.stop()


def sign_up(server, name):
    fields = {"username": name, "password1": PASSWORD, "email": f"{name}@example.com"}
    reply = submit(server, "/accounts/signup/", urlencode(fields))
    assert reply.status == 302
    return re.search(r"sessionid=\w+", str(reply.headers))[0]


def test_mail_waits_for_a_server_that_is_down_and_goes_once_it_is_back(own_server, mail_server):
    server = own_server(**mail_server.environment)
    session = sign_up(server, "ann")
    eventually(mail.is_held_up)
    assert HELD_UP in fetch(server, "/accounts/email/", Cookie=session).text

    mail_server.start()
    OutboxItem.objects.update(due_at=0)
    for name in ("nobody", "fussy"):  # refused for good, and so not tried again
        sign_up(server, name)
    eventually(lambda: not OutboxItem.objects.exists())

    (message,) = mail_server.received
    assert message["To"] == "ann@example.com"
    link = re.search(r"/accounts/confirm-email/\S+", message.get_content())[0]
    assert "ann@example.com" in fetch(server, link, Cookie=session).text
    assert HELD_UP not in fetch(server, "/accounts/email/", Cookie=session).text
    assert sorted(it.user.name for it in Notice.objects.filter(text=mail.REFUSED)) == [
        "fussy",
        "nobody",
    ]
    assert link not in server.log
    assert "Traceback" not in server.log


def test_a_deleted_account_is_sent_nothing_more(ann, ben):
    for user in (ann, ben):
        mail.post(EmailMessage("Hello", "", to=[f"{user.name}@example.com"]), user.pk)
    closing.delete_account(ann)
    assert [message.to for message in sent_mail()] == [["Ben@example.com"]]


def test_mail_whose_link_has_expired_is_given_up(ann, settings):
    settings.PASSWORD_RESET_TIMEOUT = -1
    mail.post(EmailMessage("Hello", "", to=["ann@example.com"]), ann.pk)
    assert (sent_mail(), OutboxItem.objects.count()) == ([], 0)


def test_whoever_asks_for_a_reset_is_told_of_a_delay(ann):
    mail.post(EmailMessage("Hello", "", to=["ann@example.com"]), ann.pk)
    pages = [client_of(ann).get("/accounts/password/reset/done/").text]
    for error in ("SMTPRecipientsRefused", "ConnectionRefusedError"):
        OutboxItem.objects.update(last_error=error)
        pages.append(client_of(ann).get("/accounts/password/reset/done/").text)
    assert [HELD_UP in page for page in pages] == [False, False, True]
