"""Organisers' notes and tags on a person. Whoever may read contact details may read them."""

from collections.abc import Iterable, Sequence

import sqlalchemy as sa
from sqlalchemy.orm import joinedload

from larp.accounts.models import Actor
from larp.database import add, count_rows, lock, session
from larp.events.models import Event, Staff
from larp.events.rights import READERS, Privacy, require
from larp.foundation.errors import Refused
from larp.foundation.i18n import _
from larp.foundation.text import fold, one_line
from larp.registration.models import Registration
from larp.registration.note_models import PersonNote, PersonTag

LONGEST_NOTE, MOST_NOTES = 2000, 100
LONGEST_TAG, MOST_TAGS = 40, 100


def notes_on(actor: Actor, registration: Registration) -> Sequence[PersonNote]:
    """List the notes on a person, the latest first."""
    require(actor, registration.event, *READERS[Privacy.CONTACT])
    notes = sa.select(PersonNote).filter_by(registration_id=registration.id).order_by(PersonNote.id.desc())
    return session.scalars(notes.options(joinedload(PersonNote.author))).all()


def add_note(actor: Actor, registration: Registration, text: str) -> PersonNote:
    require(actor, registration.event, Staff.ORGANISER)
    if not 0 < len(text := text.strip()) <= LONGEST_NOTE:
        raise Refused(_("A note has from 1 to %(most)s characters.", most=LONGEST_NOTE), field="text")
    if count_rows(sa.select(PersonNote).filter_by(registration_id=lock(registration).id)) >= MOST_NOTES:
        raise Refused(_("A person has at most %(most)s notes. Delete one first.", most=MOST_NOTES), field="text")
    return add(PersonNote(registration_id=registration.id, author_id=actor.id, text=text))


def delete_note(actor: Actor, registration: Registration, note_id: int) -> None:
    """Delete a note, if it is still there."""
    require(actor, registration.event, Staff.ORGANISER)
    session.execute(sa.delete(PersonNote).filter_by(id=note_id, registration_id=registration.id))


def tags_at(event: Event) -> list[str]:
    """List the tags that anyone at the event has. The caller has checked the right to read them."""
    used = sa.select(PersonTag.name).join(Registration).where(Registration.event_id == event.id).distinct()
    return sorted(session.scalars(used), key=fold)


def tags_on(actor: Actor, registration: Registration) -> list[str]:
    require(actor, registration.event, *READERS[Privacy.CONTACT])
    return sorted(session.scalars(sa.select(PersonTag.name).filter_by(registration_id=registration.id)), key=fold)


def add_tags(actor: Actor, event: Event, people: Sequence[Registration], typed: str) -> int:
    """Give people the tags typed, with commas between them, and return how many people gained one.

    A tag that differs from one in use only by case or accents is that tag.
    """
    require(actor, lock(event), Staff.ORGANISER)
    known = {fold(name): name for name in tags_at(event)}
    names = {known.setdefault(fold(name), name) for name in _read_tags(typed)}
    if len(known) > MOST_TAGS:
        raise Refused(_("An event has at most %(most)s different tags.", most=MOST_TAGS), field="tags")
    theirs = sa.select(PersonTag.registration_id, PersonTag.name).where(_of(people))
    new = {(each.id, name) for each in people for name in names} - set(map(tuple, session.execute(theirs)))
    session.add_all(PersonTag(registration_id=person, name=name) for person, name in sorted(new))
    return len({person for person, _name in new})


def remove_tag(actor: Actor, event: Event, people: Sequence[Registration], name: str) -> int:
    """Take a tag off these people, and return how many had it."""
    require(actor, lock(event), Staff.ORGANISER)
    return len(
        session.scalars(sa.delete(PersonTag).where(_of(people), PersonTag.name == name).returning(PersonTag.id)).all()
    )


def has_tag(name: str) -> sa.ColumnElement[bool]:
    """Holds for a registration with this tag."""
    return Registration.id.in_(sa.select(PersonTag.registration_id).filter_by(name=name))


def _of(people: Iterable[Registration]) -> sa.ColumnElement[bool]:
    return PersonTag.registration_id.in_([each.id for each in people])


def _read_tags(typed: str) -> list[str]:
    names = [name for part in typed.split(",") if (name := one_line(part))]
    if not names or any(len(name) > LONGEST_TAG for name in names):
        raise Refused(_("A tag has from 1 to %(most)s characters.", most=LONGEST_TAG), field="tags")
    return names
