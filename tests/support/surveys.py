"""Making, sending and answering surveys."""

from larp.accounts.models import HOST
from larp.events.features import turn_feature
from larp.events.models import EventFeature
from larp.events.rights import Privacy
from larp.registration import questions
from larp.registration.form_models import QuestionKind
from larp.roster.filters import RosterFilter
from larp.roster.mailings import digest_of_recipients
from larp.surveys import answering, editing, sending


def survey(event, title="How was it", **details):
    turn_feature(HOST, event, EventFeature.SURVEYS)
    return editing.add_survey(HOST, event, editing.SurveyDetails(title=title, **details))


def ask(survey, title, kind=QuestionKind.LONG_TEXT, options=(), privacy=Privacy.WISHES, **more):
    options = [questions.OptionDetails(each) for each in options]
    details = questions.QuestionDetails(title=title, kind=kind, options=options, privacy=privacy, **more)
    return questions.add_question(HOST, survey.event, details, survey.id)


def send(survey, **filters):
    view = RosterFilter(**filters)
    people = sending.not_yet_asked(HOST, survey, view)
    return sending.send(HOST, survey, view, preview_digest=digest_of_recipients(people))


def answer(survey, registration, replies):
    answering.answer(registration.account, registration, survey.id, replies)
