"""The played event's debrief, a survey that is still open, and a few letters on what characters did."""

from collections.abc import Sequence
from random import Random

from larp.accounts.models import HOST
from larp.consent.calibration_totals import FEWEST
from larp.events.features import turn_feature
from larp.events.models import Event, EventFeature
from larp.events.rights import Privacy
from larp.registration.answer_checks import Reply
from larp.registration.form_models import Question, QuestionKind, Survey
from larp.registration.models import Registration
from larp.registration.questions import OptionDetails, QuestionDetails, add_question, questions_of
from larp.roster.filters import RosterFilter
from larp.roster.mailings import digest_of_recipients
from larp.story import recaps
from larp.surveys import answering, editing, sending

REMARKS = ("The torchlit run.", "The length of the meals.", "The Sunday workshop.", "The size of the factions.")
LETTERS = (
    "I ran with the wolf-priests and saw what ran behind us. I have told nobody, and I mean to sell that silence.",
    "I lent money to both sides, and neither has paid. Next time I want to call in the larger debt, in public.",
)


def hold_debrief(event: Event) -> None:
    turn_feature(HOST, event, EventFeature.SURVEYS)
    debrief = editing.add_debrief(HOST, event)
    people = _send_and_answer(debrief)
    editing.close(HOST, debrief)
    for person, letter in zip(filter(recaps.subject_of, people), LETTERS, strict=False):
        recaps.write(person.account, person, letter)


def ask_about_travel(event: Event) -> None:
    turn_feature(HOST, event, EventFeature.SURVEYS)
    survey = editing.add_survey(HOST, event, editing.SurveyDetails(title="Getting there", remind_after_days=None))
    ways = [OptionDetails(each) for each in ("By train", "By car", "I need a lift")]
    details = QuestionDetails(title="How will you come?", privacy=Privacy.CONTACT, kind=QuestionKind.ONE, options=ways)
    add_question(HOST, event, details, survey.id)
    _send_and_answer(survey)


def _send_and_answer(survey: Survey) -> Sequence[Registration]:
    """Return those who answered. The demo's own player is left something to try."""
    view, chance = RosterFilter(status="confirmed"), Random(44)
    people = sending.not_yet_asked(HOST, survey, view)
    if survey.anonymous and len(people) < FEWEST:
        return []
    sending.send(HOST, survey, view, preview_digest=digest_of_recipients(people))
    questions = questions_of(survey.event, survey_id=survey.id)
    others = [each for each in people if each.account.email != "player@example.org"][:20]
    for person in others:
        answering.answer(person.account, person, survey.id, {each: _invent(each, chance) for each in questions})
    return others


def _invent(question: Question, chance: Random) -> Reply:
    if not question.options:
        return chance.choice(REMARKS)
    return chance.choices([each.id for each in question.options], range(len(question.options), 0, -1))
