"""An event's website when the event is cloned or deleted."""

import sqlalchemy as sa

from larp.casting.roles import columns_of
from larp.database import add, session
from larp.events.models import Event
from larp.events.runs import runs_of
from larp.website.models import Picture, PublicPage, Website
from larp.website.websites import website_of


def copy_website(source: Event, target: Event) -> None:
    """Give a clone its own copy of the words, pages and pictures."""
    original = website_of(source)
    if original.id is None:
        return
    copy = add(Website(event_id=target.id, **columns_of(original, "event_id")))
    for model in (PublicPage, Picture):
        for row in session.scalars(sa.select(model).filter_by(website_id=original.id).order_by(model.id)).all():
            add(model(website_id=copy.id, **columns_of(row, "website_id")))


def leave_website_to_other_runs(event: Event) -> None:
    """Before deleting a run, which may be the one that holds what all of them show."""
    if heir := next((run for run in runs_of(event) if run is not event), None):
        session.execute(sa.update(Website).filter_by(event_id=event.id).values(event_id=heir.id))
