"""The Writer's Room: pitches, comments and counter-pitches, and the Director's decision."""

from collections.abc import Collection, Iterable, Sequence

import sqlalchemy as sa

from larp.accounts.models import Account, Actor
from larp.accounts.writing_to import writing_to
from larp.casting.models import Preference
from larp.characters.access import DIRECTING
from larp.database import add, count_rows, fetch, lock, session
from larp.events.models import Event, StaffGrant
from larp.events.rights import grants_over, is_general_staff, require, roles_of
from larp.foundation import clock
from larp.foundation.errors import Conflict, Forbidden, NotFound, Refused
from larp.foundation.i18n import _
from larp.foundation.text import one_line
from larp.registration.models import Registration
from larp.story import incentives
from larp.story.models import Comment, Incentive, Pitch, PitchKind, Ruling
from larp.story.reading import own_place
from larp.story.size_limits import LONGEST_NOTE, LONGEST_TITLE, check_text

MOST_OPEN_PITCHES = 10
MOST_COMMENTS_EACH = 30


def directs(account: Account, event: Event) -> bool:
    return not roles_of(account, event).isdisjoint(DIRECTING)


def pitches_for(account: Account, event: Event) -> sa.Select[Pitch]:
    """Those that this person may read: the open ones first, and then the newest."""
    require_room_access(account, event)
    query = sa.select(Pitch).filter_by(event_id=event.id).order_by(Pitch.ruling.is_not(None), Pitch.id.desc())
    return query if directs(account, event) else query.where(~Pitch.confidential | (Pitch.author_id == account.id))


def pitch_for(account: Account, event: Event, pitch_id: int) -> Pitch:
    readable = session.scalars(pitches_for(account, event).with_only_columns(Pitch.id))
    if pitch_id not in readable:
        raise NotFound(_("There is no such pitch here."))
    return fetch(Pitch, pitch_id)


def comments_on(pitch: Pitch) -> Sequence[Comment]:
    return session.scalars(sa.select(Comment).filter_by(pitch_id=pitch.id).order_by(Comment.id)).all()


def comment_counts(pitches: Iterable[Pitch]) -> dict[int, int]:
    counts = sa.select(Comment.pitch_id, sa.func.count()).where(Comment.pitch_id.in_([each.id for each in pitches]))
    return dict(session.execute(counts.group_by(Comment.pitch_id)).all())


def bylines(reader: Account, event: Event, account_ids: Iterable[int | None]) -> dict[int, str]:
    """The names that this reader may see: those of staff, and of players who show theirs on the cast list."""
    is_staff = sa.exists().where(StaffGrant.account_id == Account.id, grants_over(event))
    query = (
        sa.select(Account.id, Account.name, Registration.name, Preference.shown, is_staff)
        .outerjoin(Registration, (Registration.account_id == Account.id) & (Registration.event_id == event.id))
        .outerjoin(Preference, Preference.registration_id == Registration.id)
        .where(Account.id.in_({each for each in account_ids if each}))
    )
    sees_all = is_general_staff(reader, event)
    return {
        key: signed_up_as or name
        for key, name, signed_up_as, shown, staff in session.execute(query)
        if sees_all or staff or key == reader.id or "name" in (shown or ())
    }


def make_pitch(
    author: Account, event: Event, kind: PitchKind, title: str, body: str, *, confidential: bool = False
) -> Pitch:
    """Add a pitch. Sending the same one twice makes one."""
    require_room_access(author, event)
    check_text("title", title, LONGEST_TITLE, required=True)
    check_text("body", body, LONGEST_NOTE, required=True)
    own = {"event_id": lock(event).id, "author_id": author.id, "ruling": None}
    words = {"kind": kind, "title": one_line(title), "body": body, "confidential": confidential}
    if twin := session.scalar(sa.select(Pitch).filter_by(**own, **words)):
        return twin
    if count_rows(sa.select(Pitch).filter_by(**own)) >= MOST_OPEN_PITCHES:
        raise Refused(
            _("You have %(most)s pitches open. Withdraw one, or wait for a decision.", most=MOST_OPEN_PITCHES)
        )
    return add(Pitch(**own, **words))


def comment(author: Account, event: Event, pitch: Pitch, body: str, *, counter_pitch: bool = False) -> Comment:
    _require_open(event, pitch_for(author, event, pitch.id))
    check_text("body", body, LONGEST_NOTE, required=True)
    own = {"pitch_id": pitch.id, "author_id": author.id}
    if twin := session.scalar(sa.select(Comment).filter_by(**own, body=body)):
        return twin
    if count_rows(sa.select(Comment).filter_by(**own)) >= MOST_COMMENTS_EACH:
        raise Refused(_("One person adds up to %(most)s comments to a pitch.", most=MOST_COMMENTS_EACH))
    return add(Comment(**own, body=body, counter_pitch=counter_pitch))


def remove_comment(actor: Account, event: Event, remark: Comment) -> None:
    if remark.author_id != actor.id:
        require(actor, event, *DIRECTING)
    session.delete(remark)


def withdraw(author: Account, event: Event, pitch: Pitch) -> None:
    if pitch.author_id != author.id:
        raise Forbidden(_("Only its author can withdraw a pitch."))
    _require_open(event, pitch)
    pitch.ruling, pitch.settled_by_id, pitch.settled_at = Ruling.WITHDRAWN, author.id, clock.now()


def hide(actor: Actor, event: Event, pitch: Pitch) -> None:
    """Take a pitch out of the room. Its author and the Directors still read it."""
    require(actor, event, *DIRECTING)
    pitch.confidential = True


def settle(
    actor: Actor,
    event: Event,
    pitch: Pitch,
    ruling: Ruling,
    decision: str,
    offered: Collection[Incentive] = (),
    character_ids: Collection[int] = (),
) -> None:
    """Record the Director's final decision, and write its incentives in the chosen characters' ledgers."""
    require(actor, event, *DIRECTING)
    _require_open(event, pitch)
    check_text("decision", decision, LONGEST_NOTE, required=ruling is not Ruling.ACCEPTED)
    if offered and ruling not in (Ruling.ACCEPTED, Ruling.AMENDED):
        raise Refused(_("Incentives go with a pitch that is accepted."), field="incentives")
    if offered:
        incentives.give_incentives(actor, event, pitch, offered, character_ids)
    pitch.ruling, pitch.decision, pitch.incentives = ruling, decision, [each for each in Incentive if each in offered]
    pitch.settled_by_id, pitch.settled_at = actor.id, clock.now()
    if pitch.author_id and pitch.author_id != actor.id:
        link = event.url(f"/writers-room/{pitch.id}")
        with writing_to(fetch(Account, pitch.author_id)) as reader:
            subject = _("%(event)s: your pitch is settled", event=event.name)
            reader.send(subject, _("Read the decision: %(link)s", link=link))


def require_room_access(account: Account, event: Event) -> None:
    if not is_general_staff(account, event):
        own_place(account, event)


def _require_open(event: Event, pitch: Pitch) -> None:
    lock(event)
    if lock(pitch).ruling is not None:
        raise Conflict(_("This pitch is settled, and stays as it is. To take it further, make a new one."))
