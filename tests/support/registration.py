"""Signing up through the pages, and shorthands for forms and tickets."""

from datetime import date

import sqlalchemy as sa

from larp.accounts.models import HOST
from larp.database import session
from larp.events.rights import Privacy
from larp.mail.models import Mail
from larp.registration import questions, tickets
from larp.registration.form_models import QuestionKind
from larp.registration.lookup import find_registration
from larp.registration.models import Status
from larp.signup.applying import Applicant, sign_up_many
from tests.support import make

ADULT = {"born": "1990-05-17"}


def fill_in(browser, event, *, start=None, name="Livia", **answers):
    """Go through every step that is offered, up to the review. ``answers`` go to whichever step asks for them."""
    ticket = next(each.id for each in tickets.tickets_of(event) if each.listed)
    data = {"accepted": "y", "version": "1", "name": name, "ticket": ticket} | ADULT | answers
    path = browser.get(start or f"/events/{event.slug}/sign-up", follow_redirects=True).request.path
    for _step in range(12):
        if path.endswith("/review"):
            return path
        # The step about other people has a field called name too.
        response = browser.post(path, data=data | ({"name": ""} if path.endswith("/people") else {}))
        assert response.status_code == 303, response.text
        path = response.location
    raise AssertionError(f"The sign-up never gets past {path}.")


def sign_up(client, event, person=None, **answers):
    person = person or make.account()
    browser = client(person)
    assert browser.post(fill_in(browser, event, **answers)).status_code == 303
    return find_registration(person, event)


def ready(event, count=1):
    """People who have only to ask for their place."""
    capacity, event.capacity = event.capacity, 100_000
    made = sign_up_many(HOST, event, [Applicant(make.account(), {"born": date(1990, 5, 17)}) for _ in range(count)])
    for registration in made:
        registration.status, registration.submitted_at = Status.DRAFT, None
    event.capacity = capacity
    return made


def ticket(event, name, **details):
    return tickets.add_ticket(HOST, event, tickets.TicketDetails(name=name, **details))


def question(event, title, kind=QuestionKind.SHORT_TEXT, options=(), privacy=Privacy.CONTACT, **more):
    options = [questions.OptionDetails(each) if isinstance(each, str) else each for each in options]
    details = questions.QuestionDetails(title=title, kind=kind, options=options, privacy=privacy, **more)
    return questions.add_question(HOST, event, details)


def mails_to(registration):
    return session.scalars(sa.select(Mail).filter_by(account_id=registration.account_id).order_by(Mail.id)).all()
