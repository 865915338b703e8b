"""A person's name where others typed it, or where Dramatis repeated it, and no foreign key leads."""

import sqlalchemy as sa

from larp.database import session
from larp.foundation.text import fold
from larp.jobs.models import Job
from larp.lodging.models import BedWish
from larp.registration.models import Registration
from larp.roster.filters import RosterFilter
from larp.roster.models import SavedView


def remove(registration: Registration) -> None:
    """Take a person's name out of others' texts, except where it could as well mean someone else."""
    names = {registration.folded_name, fold(registration.account.name)} - {""}
    at_event = sa.select(Registration.folded_name).filter_by(event_id=registration.event_id)
    others = set(session.scalars(at_event.where(Registration.id != registration.id)))
    _from_bed_wishes(registration, names - others)
    _from_saved_views(registration, names, others)
    # A refused solve says whom it could not place.
    for job in session.scalars(sa.select(Job).filter_by(event_id=registration.event_id).where(Job.note != "")):
        if any(name in fold(job.note) for name in names):
            job.note = ""


def _from_bed_wishes(registration: Registration, names: set[str]) -> None:
    wishes = sa.select(BedWish).join(Registration).where(Registration.event_id == registration.event_id)
    for wish in session.scalars(wishes):
        wish.share_with = [name for name in wish.share_with if fold(name) not in names]


def _from_saved_views(registration: Registration, names: set[str], others: set[str]) -> None:
    """Delete the views that search for this person alone."""
    for saved in session.scalars(sa.select(SavedView).filter_by(event_id=registration.event_id)).all():
        search = RosterFilter.parse(saved.query).q
        words = fold(search).split()
        finds_them = words and any(_finds(words, name) for name in names)
        if registration.account.email in search.lower() or (
            finds_them and not any(_finds(words, name) for name in others)
        ):
            session.delete(saved)


def _finds(words: list[str], name: str) -> bool:
    return all(word in name for word in words)
