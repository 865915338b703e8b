"""Publishing a cast, and the one flow that repairs it after a drop-out, a tightened limit, new content or a flag.

Each of those calls ``recheck``. A job then tells whoever must know, and another proposes the recast that moves the
fewest people. Nothing changes for any other player until a caster publishes it.
"""

import sqlalchemy as sa

from larp.accounts.models import HOST, Actor
from larp.casting import changes, drafts, fit, flag_clashes, notices, preferences, publishing, runs, suggestions
from larp.casting.changes import Change
from larp.casting.models import Draft, DraftSeat, Placement, Publication, Reply
from larp.casting.preferences import Ranks
from larp.casting.snapshot import Snapshot
from larp.consent.cases import tell_safety_team
from larp.events.models import Event, Staff
from larp.events.rights import require
from larp.foundation import clock, outbox
from larp.foundation.database import lock, session, transaction
from larp.foundation.errors import Conflict, Refused
from larp.foundation.i18n import _
from larp.foundation.models import Job, JobState, Lane
from larp.foundation.progress import Progress, unreported
from larp.lodging import beds, rooms
from larp.registration.models import Registration

PUBLISH = "cast.publish"
INSPECT = "cast.inspect"
PROPOSE = "cast.propose"


def publish(
    actor: Actor, event: Event, draft: Draft, *, seal: str | None = None, progress: Progress = unreported
) -> Publication | None:
    """Make the draft the published cast, or give None if it is already. It is long work, and commits.

    ``seal`` stands for the changes that the caster reviewed: if they are no longer those, nothing is published.
    """
    with transaction():
        require(actor, event, Staff.CASTER)
        snapshot, planned = _reviewed(event, draft, seal)
        houses = suggestions.Houses(snapshot, planned, suggestions.published_houses(event))
        taken = suggestions.names_in_use(event)
    if not planned:
        return None
    creations = suggestions.suggest_characters(snapshot, planned, houses, taken, progress)
    with transaction():
        drafts.hold(actor, event, draft)
        snapshot, planned = _reviewed(event, draft, changes.seal(snapshot, planned))
        publication = publishing.apply(actor, event, draft, snapshot, planned, creations)
        draft.proposal = False
        session.execute(sa.delete(Draft).filter_by(event_id=event.id, proposal=True))
        session.execute(sa.update(Placement).filter_by(event_id=event.id).values(reported_at=None))
        flag_clashes.forget(event)
        return publication


def vacate(registration: Registration) -> None:
    """Free the role of someone who no longer plays. After the event, the character is left as it is."""
    event = lock(registration.event)
    session.execute(sa.delete(DraftSeat).filter_by(registration_id=registration.id))
    if (placement := publishing.placement_of(registration)) is None:
        return
    if changes.is_over(event):
        session.delete(placement)
    else:
        publishing.release(event, [placement])
        recheck(event)


def recheck(event: Event) -> None:
    """Have the published cast and the beds looked at again. The caller learns nothing, not even from the time taken."""
    # Once its limits have been erased, nobody at an event that was never closed would seem to fit.
    if changes.is_over(event) or event.calibration_kept_until <= clock.now():
        return
    if fit.is_published(event):
        outbox.enqueue(INSPECT, event_id=event.id)
    if rooms.has_rooms(event):
        outbox.enqueue(beds.INSPECT, event_id=event.id)


def rank_roles(actor: Actor, registration: Registration, ranks: Ranks) -> None:
    preferences.rank_roles(actor, registration, ranks)
    recheck(registration.event)


def rank_groups(
    actor: Actor, registration: Registration, archetypes: Ranks, factions: Ranks, *, new_character: bool
) -> None:
    preferences.rank_groups(actor, registration, archetypes, factions, new_character=new_character)
    recheck(registration.event)


def reply(actor: Actor, registration: Registration, role_id: int, answer: Reply) -> None:
    preferences.reply(actor, registration, role_id, answer)
    if answer is Reply.WANTS_ANOTHER or any(draft.proposal for draft in drafts.drafts_of(registration.event)):
        recheck(registration.event)


def choose_mover(actor: Actor, event: Event, key: str, mover_id: int) -> None:
    flag_clashes.choose_mover(actor, event, key, mover_id)
    recheck(event)


def inspect(event: Event) -> None:
    """Tell casters and the safety team of what no longer fits, once, and have a recast proposed."""
    snapshot = Snapshot(lock(event))
    _report_limits(event, fit.past_limits(snapshot))
    # Clashes between locks, which only a solve finds, stand until a cast is published.
    flag_clashes.forget(event, keep=snapshot.kept_apart)
    flag_clashes.report(event, snapshot.at_odds)
    waiting = sa.select(Job.id).filter_by(task=PROPOSE, event_id=event.id, state=JobState.QUEUED)
    if flag_clashes.awaits_choice(event, snapshot.undecided) or not fit.needs_recast(snapshot):
        session.execute(sa.delete(Draft).filter_by(event_id=event.id, proposal=True))
    elif not session.scalar(waiting.limit(1)):
        outbox.enqueue(PROPOSE, Lane.LONG, event_id=event.id)


def propose(event: Event) -> None:
    """Draft the recast that moves the fewest people, and tell the casters if it is news. It is long work."""
    with transaction():
        snapshot = Snapshot(event)
        earlier = [drafts.seats_of(draft) for draft in drafts.drafts_of(event) if draft.proposal]
        if not snapshot.entrants or flag_clashes.awaits_choice(event, snapshot.undecided):
            return
    unaware = {snapshot.entrants[player].account_id for pair in snapshot.at_odds for player in pair}
    try:
        draft = runs.new_draft(HOST, event, name=_("Proposed recast"), proposal=True)
    except Conflict:
        recheck(event)
    except Refused:
        news = _("The cast has changed, and no recast meets all the rules. Solve it to see which of them clash.")
        notices.tell_casters(event, news, but_not=unaware)
    else:
        seats = drafts.seats_of(draft)
        if not changes.changes_of(snapshot, drafts.cast_of(seats)):
            session.delete(draft)
        elif seats not in earlier:
            news = _("A recast that moves as few people as possible is ready for you to review and publish.")
            notices.tell_casters(event, news, but_not=unaware)


def _reviewed(event: Event, draft: Draft, seal: str | None) -> tuple[Snapshot, list[Change]]:
    snapshot, cast = Snapshot(event), drafts.cast_of(drafts.seats_of(draft))
    if obstacles := changes.obstacles(event, draft, snapshot, cast):
        raise Conflict(_("“%(name)s” is kept, but is not published. %(why)s", name=draft.name, why=" ".join(obstacles)))
    planned = changes.changes_of(snapshot, cast)
    if seal not in (None, changes.seal(snapshot, planned)):
        raise Conflict(_("The draft or the cast changed a moment ago, so nothing was published. Review it again."))
    return snapshot, planned


def _report_limits(event: Event, players: set[int]) -> None:
    fits_again = Placement.reported_at.is_not(None), Placement.registration_id.not_in(players)
    session.execute(sa.update(Placement).filter_by(event_id=event.id).where(*fits_again).values(reported_at=None))
    unreported_yet = Placement.registration_id.in_(players), Placement.reported_at.is_(None)
    if placements := session.scalars(publishing.placements_of(event).where(*unreported_yet)).all():
        for placement in placements:
            placement.reported_at = clock.now()
        names = ", ".join(each.registration.name for each in placements)
        tell_safety_team(event, _("A published role is now past its player's limits: %(names)s.", names=names))
        notices.tell_casters(event, _("A published role no longer fits its player."))
