"""Publishing a cast, and the one flow that repairs it after a drop-out, a tightened limit, new content or a flag.

``cast_triggers`` notices each of those. A job then tells whoever must know, and another proposes the recast that moves
the fewest people. Nothing changes for any other player until a caster publishes it.
"""

from datetime import timedelta

import sqlalchemy as sa

from larp.accounts.models import HOST, Actor
from larp.casting import (
    cast_changes,
    cast_check,
    drafts,
    flag_clashes,
    mails,
    publishing,
    roles,
    solver_runs,
    suggested_characters,
)
from larp.casting.cast_changes import CastChange, EmptyRoles, titles_of
from larp.casting.content_requests import has_waiting_words
from larp.casting.models import Draft, DraftSeat, Need, Placement, Publication
from larp.casting.snapshot import Snapshot
from larp.consent.cases import tell_safety_team
from larp.database import lock, session, transaction
from larp.events.models import Event, EventState, Staff
from larp.events.rights import require
from larp.foundation import clock
from larp.foundation.errors import Conflict, Refused
from larp.foundation.i18n import _, _en, _l
from larp.jobs import outbox
from larp.jobs.models import Lane
from larp.jobs.progress import Progress, ignore_progress
from larp.lodging import beds
from larp.recasting.cast_triggers import forget_changes
from larp.registration.models import Registration
from larp.story.caster_review import report_withheld

PUBLISH = "cast.publish"
PROPOSE = "cast.propose"
REMIND_AFTER = timedelta(days=1)


def publish(
    actor: Actor,
    event: Event,
    draft: Draft,
    *,
    preview_digest: str | None = None,
    allow_empty: bool = False,
    progress: Progress = ignore_progress,
) -> Publication | None:
    """Make the draft the published cast, or give None if it is already. It is long work, and commits.

    ``preview_digest`` is of the changes that the caster reviewed: if they have changed since, nothing is published.
    While an essential or wanted role has no player, it raises ``EmptyRoles`` unless ``allow_empty`` says yes to that.
    """
    with transaction():
        require(actor, event, Staff.CASTER)
        snapshot, planned, preview_digest = _reviewed(event, draft, preview_digest, allow_empty=allow_empty)
        houses = suggested_characters.Houses(snapshot, planned, suggested_characters.published_houses(event))
        taken = suggested_characters.names_in_use(event)
    if not planned:
        return None
    suggested = suggested_characters.suggest_characters(snapshot, planned, houses, taken, progress)
    with transaction():
        drafts.lock_draft(actor, event, draft)
        snapshot, planned, preview_digest = _reviewed(event, draft, preview_digest, allow_empty=allow_empty)
        drafts.clear_for_publishing(event, draft)
        creations = {player: each.creation for player, each in suggested.items()}
        publication = publishing.apply_changes(actor, event, draft, snapshot, planned, creations)
        suggested_characters.create_companions(event, suggested)
        session.execute(sa.update(Placement).filter_by(event_id=event.id).values(reported_at=None))
        flag_clashes.drop_ended_clashes(event)
        # The caster has reviewed this cast, so whatever it leaves open calls for no proposal.
        publication.checked_inputs = Snapshot(event).recast_fingerprint
        # Words that were past an earlier player's limits go to the player whom the role now fits.
        for role in filter(has_waiting_words, roles.roles_of(event)):
            roles.edit_role(HOST, event, role, roles.details_of(role))
        return publication


def vacate_role(registration: Registration) -> None:
    """Free the role of someone who no longer plays. After the event, the character is left as it is."""
    event = lock(registration.event)
    session.execute(sa.delete(DraftSeat).filter_by(registration_id=registration.id))
    if (placement := publishing.placement_of(registration)) is None:
        return
    if cast_changes.is_over(event):
        session.delete(placement)
    else:
        if placement.role.written and placement.role.need is not Need.OPTIONAL and not drafts.proposal_of(event):
            mails.tell_casters(event, _l("A role that the story needs has lost its player."))
        publishing.remove_placements(event, [placement])


def check_cast(event: Event) -> None:
    """Report each role, bed and scene that no longer fits, once, and have a recast proposed."""
    if cast_changes.is_over(lock(event)):
        return
    beds.report_clashes(event)
    if publication := _last_publication(event):
        snapshot = Snapshot(event)
        _report_limits(event, cast_check.past_limits(snapshot))
        # Clashes between locks, which only a solve finds, stand until a cast is published.
        flag_clashes.drop_ended_clashes(event, keep=snapshot.kept_apart)
        flag_clashes.report_clashes(event, snapshot.at_odds)
        if event.state is EventState.OPEN:
            report_withheld(event)
        if flag_clashes.awaits_choice(event, snapshot.undecided) or not cast_check.needs_recast(snapshot):
            drafts.close_proposal(event)
            publication.checked_inputs = None
        elif publication.checked_inputs != snapshot.recast_fingerprint:
            outbox.enqueue_once(PROPOSE, Lane.LONG, event_id=event.id)
            publication.checked_inputs = snapshot.recast_fingerprint
    forget_changes()


def propose(event: Event) -> None:
    """Draft the recast that moves the fewest people. Casters hear of an open one once a day at most. Long work."""
    with transaction():
        snapshot = Snapshot(event)
        was_open = drafts.proposal_of(event) is not None
        if not snapshot.entrants or flag_clashes.awaits_choice(event, snapshot.undecided):
            return
    unaware = {snapshot.entrants[player].account_id for pair in snapshot.at_odds for player in pair}
    try:
        draft = solver_runs.solve_proposal(event, snapshot)
    except Conflict:
        # Something changed meanwhile. This write has the cast checked again.
        if publication := _last_publication(lock(event)):
            publication.checked_inputs = None
    except Refused:
        drafts.close_proposal(lock(event))
        news = _l(
            "The cast has changed, and no recast meets all the rules. Make a trial cast to see which of them clash."
        )
        mails.tell_casters(event, news, but_not=unaware)
    else:
        if not cast_changes.changes_of(snapshot, drafts.cast_of(drafts.seats_of(draft))):
            drafts.close_proposal(lock(event))
        elif not was_open or draft.created_at < clock.now() - REMIND_AFTER:
            draft.created_at = clock.now()
            news = _l("A recast that moves as few people as possible is ready for you to review and publish.")
            mails.tell_casters(event, news, but_not=unaware)


def _last_publication(event: Event) -> Publication | None:
    return session.scalar(sa.select(Publication).filter_by(event_id=event.id).order_by(Publication.id.desc()).limit(1))


def _reviewed(
    event: Event, draft: Draft, preview_digest: str | None, *, allow_empty: bool
) -> tuple[Snapshot, list[CastChange], str]:
    snapshot, cast = Snapshot(event), drafts.cast_of(drafts.seats_of(draft))
    if obstacles := cast_changes.reasons_not_to_publish(event, draft, snapshot, cast):
        raise Conflict(_("“%(name)s” is kept, but is not published. %(why)s", name=draft.name, why=" ".join(obstacles)))
    planned = cast_changes.changes_of(snapshot, cast)
    if preview_digest not in (None, now := cast_changes.digest_of_changes(snapshot, cast, planned)):
        raise Conflict(
            _("The trial cast or the published one changed a moment ago, so nothing was published. Review it again.")
        )
    if planned and not allow_empty and (empty := snapshot.unplayed(cast)):
        message = _(
            "“%(name)s” is kept, but is not published: nobody plays %(roles)s.", name=draft.name, roles=titles_of(empty)
        )
        raise EmptyRoles(message)
    return snapshot, planned, now


def _report_limits(event: Event, players: set[int]) -> None:
    fits_again = Placement.reported_at.is_not(None), Placement.registration_id.not_in(players)
    session.execute(sa.update(Placement).filter_by(event_id=event.id).where(*fits_again).values(reported_at=None))
    unreported_yet = Placement.registration_id.in_(players), Placement.reported_at.is_(None)
    if placements := session.scalars(publishing.placements_of(event).where(*unreported_yet)).all():
        for placement in placements:
            placement.reported_at = clock.now()
        names = ", ".join(each.registration.name for each in placements)
        tell_safety_team(event, _en("A published role is now past its player's limits: %(names)s.", names=names))
        mails.tell_casters(event, _l("A published role no longer fits its player."))
