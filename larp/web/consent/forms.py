"""The forms that players fill in. None has an answer chosen for them."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from wtforms import BooleanField, HiddenField, RadioField
from wtforms.validators import DataRequired, InputRequired, Optional

from larp.accounts.models import Account
from larp.consent.limits import ANSWERS, CONTACT_ANSWERS, CONTACTS, SIDES
from larp.consent.models import FlagKind
from larp.consent.report_readers import MentionsReaders, Readers
from larp.events.models import Event
from larp.events.own_words import own_words
from larp.events.rights import DESK, grants_at
from larp.foundation.i18n import _, _l
from larp.foundation.text import fingerprint
from larp.web.kit.fields import CheckboxesField, Form, ParagraphField, TextField, choices

TOPIC, CONTACT = "topic-", "contact-"
LONGEST_LIST = 2000
LATER, MEANS = "later", "means-"


class AgreementForm(Form):
    version = HiddenField(_l("Version"))
    # Of the words that were shown, in case another tab has changed it since.
    shown_in = HiddenField(_l("Language"))
    wording = HiddenField(_l("Version"))
    accepted = BooleanField(
        _l("I have read this agreement, and I accept it"), [DataRequired(_l("Tick the box to accept the agreement."))]
    )
    photos = BooleanField(
        _l("I may be photographed, and the pictures published"),
        description=_l("Optional. It has no bearing on your place, and you can change it at any time."),
    )


class CalibrationForm(Form):
    limits_version = HiddenField(_l("Version"))
    card = BooleanField(
        _l("Make me a calibration card"),
        description=_l("A page of your own to show to scene partners. It is never on your badge or in your packet."),
    )
    keep_for_next = BooleanField(
        _l("Keep my answers for the next event"),
        description=_l("Otherwise they are erased after this one. Next time they count only once you confirm them."),
    )


def calibration_form(event: Event, data: dict[str, Any] | None) -> CalibrationForm:
    """A question for each of the event's topics, each side of a topic, and each kind of touch."""
    # Translated once, and not again for each of some 170 options.
    for_touch, for_topic, for_side = (
        {value: str(label) for value, label in answers.items()}
        for answers in (CONTACT_ANSWERS, ANSWERS, ANSWERS | {"": _("As above")})
    )

    def choice(label: str, answers: dict[str, str]) -> RadioField:
        return RadioField(str(label), [Optional()], choices=choices(answers))

    fields = {CONTACT + kind: choice(label, for_touch) for kind, label in CONTACTS.items()}
    for each in event.ingredients:
        fields[TOPIC + each.topic] = choice(own_words(event, each.name), for_topic)
        for side, label in SIDES.items():
            fields[f"{TOPIC}{each.topic}:{side}"] = choice(label, for_side)
    form_class: type[CalibrationForm] = type("EventCalibrationForm", (CalibrationForm,), fields)
    return form_class(data=data)


class ReadersForm(Form):
    readers = CheckboxesField(_l("Who reads it?"), description=_l("Only those whom you tick. Tick one or more."))
    despite_mention = CheckboxesField(_l("It mentions a reader"), coerce=int, validate_choice=False)

    def offer_readers(self, event: Event, reporter: Account) -> None:
        grants = [each for each in grants_at(event) if each.role in DESK and each.account_id != reporter.id]
        self._names = {each.account_id: each.account.name for each in grants}
        labels = {str(each.account_id): f"{each.account.name} ({each.role.label})" for each in grants}
        later = _("Whoever is appointed later to the safety team or as second contact, unless it names them")
        self.readers.choices = choices(labels | {LATER: later})
        self._offer_boxes(self.despite_mention.data or ())

    def chosen_readers(self) -> Readers:
        ticked = self.readers.data or ()
        return Readers(
            [int(each) for each in ticked if each != LATER], LATER in ticked, self.despite_mention.data or ()
        )

    @contextmanager
    def asking_about_mentions(self) -> Iterator[None]:
        """Offer a box to tick for each reader whom the service asks about."""
        try:
            yield
        except MentionsReaders as question:
            self._offer_boxes([*(self.despite_mention.data or ()), *(each.id for each in question.mentioned)])
            raise

    def _offer_boxes(self, account_ids: Iterable[int]) -> None:
        names = {str(each): self._names[each] for each in account_ids if each in self._names}
        self.despite_mention.choices = choices(
            {key: _("%(name)s may read it", name=name) for key, name in names.items()}
        )


class FlagsForm(ReadersForm):
    withdraw = CheckboxesField(_l("Your flags"), description=_l("Tick one to withdraw it."), validate_choice=False)
    play_with = ParagraphField(
        _l("I would like to play with"), longest=LONGEST_LIST, description=_l("A wish. One full name on each line.")
    )
    keep_apart = ParagraphField(
        _l("Keep me apart from"),
        longest=LONGEST_LIST,
        description=_l("A rule that no staff member can override. You need no reason. One full name on each line."),
    )
    kind = RadioField(
        _l("What kind of thing is it?"),
        [Optional()],
        choices=choices(
            {
                FlagKind.CANNOT_ATTEND.value: _l("I cannot attend the same event as this person"),
                FlagKind.CONCERN.value: _l("I have a safety concern about this person"),
                # A radio button cannot be unticked.
                "": _l("Neither: send nothing"),
            }
        ),
    )
    name = TextField(_l("Their full name"))
    text = ParagraphField(_l("What the safety team should know"), description=_l("Optional."))


def flags_form(doubts: Iterable[tuple[str, Account]]) -> FlagsForm:
    """The form, with a question for each typed name that looks like that of someone on the safety desk."""
    unanswered = _("Nothing is saved yet. Answer this first, since it decides who may read the flag.")
    fields = {
        doubt_key(name, account): RadioField(
            _("Does “%(typed)s” mean %(name)s, who reads flags here?", typed=name, name=account.name),
            [InputRequired(unanswered)],
            choices=choices(
                {
                    "yes": _("Yes. They never see it"),
                    "no": _("No, I mean someone else. %(name)s may read it", name=account.name),
                }
            ),
        )
        for name, account in doubts
    }
    form: FlagsForm = type("AskingFlagsForm", (FlagsForm,), fields)() if fields else FlagsForm()
    return form


def doubt_key(name: str, account: Account) -> str:
    return f"{MEANS}{account.id}-{fingerprint(name)[:8]}"


class ReportForm(ReadersForm):
    text = ParagraphField(_l("What happened?"), required=True)
    names = ParagraphField(
        _l("Who is it about?"),
        longest=LONGEST_LIST,
        description=_l("Optional. One full name on each line. Nobody you name can see it, whatever their role."),
    )
    anonymous = BooleanField(
        _l("Send it anonymously"),
        description=_l(
            "Nothing that is stored ties it to you, so the team cannot answer you and you cannot open it again. "
            "It reaches them on the next hour, so that its timing does not point to you."
        ),
    )
    urgent = BooleanField(
        _l("It is anonymous, but cannot wait"),
        description=_l("It reaches them at once. Someone who sees you on your phone may guess that it is yours."),
    )


def staff_choices(event: Event, but: Account) -> list[Any]:
    """Those who can be kept out: all the staff, since any of them might join the safety team later."""
    roles: dict[Account, list[str]] = {}
    for grant in grants_at(event):
        if grant.account_id != but.id:
            roles.setdefault(grant.account, []).append(str(grant.role.label))
    return choices({str(each.id): f"{each.name} ({', '.join(dict.fromkeys(held))})" for each, held in roles.items()})


def lines(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]
