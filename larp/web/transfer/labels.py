"""The choices for a column, as an organiser reads them."""

from flask import g

from larp.consent.limits import ANSWERS, SIDES
from larp.events.game_words import kind_words
from larp.events.rights import READERS, Privacy
from larp.foundation.i18n import _, _l
from larp.transfer.signup_fields import FLAGS
from larp.transfer.signup_sheet import NEW_QUESTIONS
from larp.transfer.signups.column_targets import SignupField, SignupLayout, Target

_PERSON = {
    SignupField.NAME: _l("Name"),
    SignupField.GIVEN_NAME: _l("First name"),
    SignupField.FAMILY_NAME: _l("Last name"),
    SignupField.LEGAL_NAME: _l("Name, used only where the other is blank"),
    SignupField.LEGAL_GIVEN_NAME: _l("First name, used only where the other is blank"),
    SignupField.EMAIL: _l("Mail address"),
    SignupField.BUYER_EMAIL: _l("Buyer's mail address"),
    SignupField.PRONOUNS: _l("Pronouns"),
    SignupField.PHONE: _l("Phone"),
    SignupField.BORN: _l("Date of birth"),
    SignupField.SUBMITTED: _l("When they signed up"),
    SignupField.DIET: _l("Dietary needs"),
    SignupField.ACCESS: _l("Access needs"),
    SignupField.HEALTH: _l("Health, for the medic"),
    SignupField.EMERGENCY: _l("Emergency contact"),
}
_ORDER = {
    "status": _l("Status"),
    "status:cancelled": _l("A yes means cancelled"),
    "status:attending": _l("A no means not coming"),
    "status:waiting": _l("A yes means on the waiting list"),
    "status:paid": _l("A yes means paid"),
    "status:notes": _l("Notes, of which only a cancellation counts"),
    "ticket": _l("Ticket or product"),
    "order": _l("Order number"),
    "quantity": _l("Number of places"),
    "quantity:guests": _l("Number of guests besides themselves"),
}
_KINDS = {
    Privacy.BASICS: _l("general"),
    Privacy.CONTACT: _l("contact"),
    Privacy.WISHES: _l("casting wishes"),
    Privacy.CALIBRATION: _l("limits"),
    Privacy.FLAGS: _l("safety"),
    Privacy.HEALTH: _l("health"),
    Privacy.ACCESS: _l("access"),
    Privacy.DIET: _l("diet"),
    Privacy.CHARACTER: _l("character"),
}


def labelled(form: SignupLayout, choices: list[str]) -> dict[str, list[tuple[str, str]]]:
    """Each choice with its label, under the heading of its group."""
    groups: dict[str, list[tuple[str, str]]] = {}
    for choice in choices:
        privacy = NEW_QUESTIONS.get(choice)
        group, label = _new_question(privacy) if privacy else _target(form, Target.parse(choice))
        groups.setdefault(group, []).append((choice, str(label)))
    return groups


def _new_question(privacy: Privacy) -> tuple[str, str]:
    roles = ", ".join(str(role.label) for role in READERS[privacy])
    readers = _("all staff") if privacy is Privacy.BASICS else roles
    return _("Add to the form"), _("New question: %(kind)s (%(readers)s)", kind=_KINDS[privacy], readers=readers)


def _target(form: SignupLayout, target: Target) -> tuple[str, str]:
    field, key = target
    if field is SignupField.IGNORE:
        return _("Leave out"), _("Do not import")
    if field in _PERSON:
        return _("The person"), _PERSON[field]
    if str(target) in _ORDER:
        return _("The order"), _ORDER[str(target)]
    if field is SignupField.LIMITS:
        return _("A list of topics"), _("Each topic listed is: %(answer)s", answer=ANSWERS[key or "no"])
    if field in FLAGS:
        return _("Flags"), FLAGS[field].label
    if field is SignupField.QUESTION:
        return _("Your own questions"), form.question(key).title
    if field is SignupField.COMFORT:
        topic, _colon, side = key.partition(":")
        label = _("Limit: %(topic)s", topic=form.topics[topic])
        return (_("Limits, one side"), f"{label} ({SIDES[side]})") if side else (_("Limits"), label)
    return _wish(form, target)


def _wish(form: SignupLayout, target: Target) -> tuple[str, str]:
    field, key = target
    if name := {**form.archetypes, **form.factions}.get(key):
        label = _("Refuses %(name)s", name=name) if field is SignupField.NEVER else _("Wishes for %(name)s", name=name)
        return _("Casting wishes, a column to tick for each"), label
    kinds = kind_words(g.event.genre)
    lists = {
        SignupField.ARCHETYPES: _("%(kinds)s, best first", kinds=kinds.labels),
        SignupField.FACTIONS: _("Factions they would enjoy"),
        SignupField.NEVER: _("What they refuse to play"),
    }
    return _("Casting wishes"), _("%(kind)s, choice %(rank)s", kind=kinds.label, rank=key) if key else lists[field]
