"""The casters' review of content: what waits to be released, and what is released and has stopped fitting."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

import sqlalchemy as sa

from larp import audit
from larp.accounts.models import HOST, Actor
from larp.casting import roles
from larp.casting.content import Content, is_within_limits
from larp.casting.models import ContentRequest, Placement, Role
from larp.consent.calibration import limits_of
from larp.consent.cases import tell_safety_team
from larp.database import lock, session
from larp.events.models import Event
from larp.events.rights import READERS, Privacy, open_answers, require
from larp.foundation.errors import NotFound
from larp.foundation.i18n import _
from larp.foundation.text import fingerprint
from larp.registration.models import Registration
from larp.story import release, release_requests
from larp.story.content_limits import ContentLimits, key_of
from larp.story.models import Page, Piece, Scene
from larp.story.safety_checks import SafetyCheck
from larp.ties.models import Tie

REVIEWERS = READERS[Privacy.CALIBRATION]


@dataclass(frozen=True)
class ReviewItem:
    subject: Piece | Role
    content: Content
    # The registrations whose limits it is past.
    unfit: Collection[int] = ()
    allowed: bool = True
    # The reviewer is in it, so they get no verdict and cannot release it.
    is_own: bool = False

    @property
    def key(self) -> str:
        """Changes with the content, so that nobody releases what they have not seen."""
        return f"{self.subject.__tablename__}:{self.subject.id}:{fingerprint(self.content)[:8]}"

    @property
    def is_role(self) -> bool:
        return isinstance(self.subject, Role)

    @property
    def is_for_everyone(self) -> bool:
        return release_requests.is_for_everyone(self.subject)

    @property
    def can_release(self) -> bool:
        return self.allowed and not self.unfit and not self.is_own


def list_waiting(actor: Actor, event: Event) -> list[ReviewItem]:
    """List what waits for a caster to release it, and log the reading of limits."""
    require(actor, event, *REVIEWERS)
    sent = sa.select(ContentRequest).filter_by(event_id=event.id, sent=True)
    pieces: list[Piece] = []
    for model, column in release_requests.OWNER.items():
        theirs = sent.with_only_columns(getattr(ContentRequest, column))
        pieces += session.scalars(sa.select(model).where(model.id.in_(theirs)).order_by(model.id))
    waiting_roles = sa.select(Role).where(Role.id.in_(sent.with_only_columns(ContentRequest.role_id))).order_by(Role.id)
    items = [_role_item(event, role) for role in session.scalars(waiting_roles).all()]
    items += _piece_items(actor, event, pieces)
    if items:
        open_answers(actor, event, Privacy.CALIBRATION)
    return items


def list_withheld(actor: Actor, event: Event) -> list[Piece]:
    """Released pieces that are not allowed, but for those that the reviewer is in."""
    require(actor, event, *REVIEWERS)
    vetting = SafetyCheck(event, pieces := _released(event))
    return [piece for piece in pieces if not vetting.is_own(actor, piece) and not vetting.allows(piece)]


def names_of(items: Iterable[ReviewItem]) -> dict[int, str]:
    unfit = {each for item in items for each in item.unfit}
    return dict(session.execute(sa.select(Registration.id, Registration.name).where(Registration.id.in_(unfit))).all())


def release_waiting(actor: Actor, event: Event, keys: Collection[str]) -> int:
    """Release those of these that still wait and fit, and say how many."""
    chosen = [item.subject for item in list_waiting(actor, lock(event)) if item.key in keys and item.can_release]
    for role in (each for each in chosen if isinstance(each, Role)):
        roles.edit_role(HOST, event, role, roles.details_of(role))
        audit.record("story.released", actor.id, event_id=event.id, pieces=1)
    if pieces := [each for each in chosen if not isinstance(each, Role)]:
        release.mark_released(actor, event, pieces, release_requests.find_requests(event, pieces))
    return len(chosen)


def send_back(actor: Actor, event: Event, key: str) -> None:
    """Return something that waits, or is withheld, to its writers. Their work is kept, and they are given no reason."""
    subjects = {item.key: item.subject for item in list_waiting(actor, lock(event))}
    subject = subjects.get(key) or next((each for each in list_withheld(actor, event) if key_of(each) == key), None)
    if subject is None:
        raise NotFound(_("That has been dealt with, or changed, since you opened the page."))
    if not isinstance(subject, Role):
        release.mark_taken_back(actor, event, [subject])
    elif subject.request:
        subject.request.sent = False


def report_withheld(event: Event) -> None:
    """After a flag or a tighter limit: tell the safety team of released ties and scenes that no recast would mend."""
    of_roles = set(session.scalars(sa.select(Role.character_id).filter_by(event_id=event.id)))
    pieces = [
        piece
        for piece in _released(event, (Tie, Scene))
        if isinstance(piece, Scene) or not of_roles.issuperset(piece.character_ids)
    ]
    vetting, link = SafetyCheck(event, pieces), event.url("/content-to-release")
    for fault in filter(None, (vetting.describe_fault(piece, piece.title) for piece in pieces)):
        text = _(
            "%(fault)s It was released already. Take it back, or have it changed: %(link)s", fault=fault.text, link=link
        )
        tell_safety_team(event, text, about=fault.account_ids)


def _released(event: Event, models: Sequence[type[Piece]] = (Page, Tie, Scene)) -> list[Piece]:
    pieces: list[Piece] = []
    for model in models:
        pieces += session.scalars(sa.select(model).filter_by(event_id=event.id, released=True).order_by(model.id))
    return pieces


def _role_item(event: Event, role: Role) -> ReviewItem:
    content = roles.details_of(role).content
    limits = limits_of(event, session.scalars(sa.select(Placement.registration_id).filter_by(role_id=role.id)).all())
    return ReviewItem(
        role, content, [player for player, theirs in limits.items() if not is_within_limits(content, theirs)]
    )


def _piece_items(actor: Actor, event: Event, pieces: Sequence[Piece]) -> Iterable[ReviewItem]:
    vetting = SafetyCheck(event, pieces)
    for piece in pieces:
        if vetting.is_own(actor, piece):
            yield ReviewItem(piece, piece.content, is_own=True)
            continue
        allowance = ContentLimits(event, members := release_requests.faction_players(piece))
        unfit = vetting.past_limits(piece) | {each for each in members if not allowance.fits(piece, each)}
        yield ReviewItem(piece, piece.content, unfit, vetting.allows(piece))
