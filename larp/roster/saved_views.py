"""Views of the roster that someone has saved. Each is its owner's alone, since a search can name a person."""

from collections.abc import Sequence

import sqlalchemy as sa

from larp.accounts.addresses import normalise_name
from larp.accounts.models import Account
from larp.database import add, fetch, lock, session
from larp.events.models import Event
from larp.foundation.errors import Refused
from larp.foundation.i18n import _
from larp.roster.filters import RosterFilter
from larp.roster.listing import Roster
from larp.roster.models import SavedView

MOST_VIEWS = 50


def views_of(account: Account, event: Event) -> Sequence[SavedView]:
    query = sa.select(SavedView).filter_by(event_id=event.id, account_id=account.id)
    return session.scalars(query.order_by(SavedView.name)).all()


def save_view(account: Account, event: Event, name: str, view: RosterFilter) -> None:
    """Save a filter under a name, replacing any that has that name."""
    Roster(account, event).conditions(view)
    name, saved = normalise_name(name), {each.name: each for each in views_of(lock(account), event)}
    if name in saved:
        saved[name].query = view.query
    elif len(saved) >= MOST_VIEWS:
        raise Refused(_("You can keep %(most)s views. Delete one first.", most=MOST_VIEWS))
    else:
        add(SavedView(event_id=event.id, account_id=account.id, name=name, query=view.query))


def delete_view(account: Account, event: Event, view_id: int) -> None:
    session.delete(fetch(SavedView, view_id, event_id=event.id, account_id=account.id))
