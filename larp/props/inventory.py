"""An event's list of props."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, dataclass, field, fields, replace

import sqlalchemy as sa

from larp.accounts.models import Account, Actor
from larp.casting.quotas import WRITERS
from larp.characters.access import DIRECTING
from larp.consent.self_only_checks import require_own
from larp.database import add, count_rows, lock, session
from larp.events.features import require_turned_on
from larp.events.models import Event, EventFeature, StaffGrant
from larp.events.rights import grants_over, require
from larp.events.runs import in_any_run
from larp.foundation.errors import Refused
from larp.foundation.i18n import _
from larp.foundation.text import fold, one_line
from larp.props.models import Prop
from larp.registration.lookup import confirmed
from larp.registration.models import Registration, Status
from larp.story.models import Audience, Page, PageKind, Scene
from larp.story.participants import check_characters, list_characters
from larp.story.size_limits import LONGEST_NOTE, LONGEST_TITLE, check_text

MOST_PROPS = 2_000
MOST_OF_ONE = 9_999
LONGEST_PUBLIC_NAME = 60


@dataclass(frozen=True)
class PropDetails:
    name: str = ""
    quantity: int = 1
    place: str = ""
    bringer_id: int | None = None
    notes: str = ""
    character_ids: list[int] = field(default_factory=list)
    scene_ids: list[int] = field(default_factory=list)
    public_name: str = ""
    in_envelopes: bool = False
    has_label: bool = False
    page_id: int | None = None


@dataclass(frozen=True)
class ListedProp:
    prop: Prop
    # Empty too if its bringer has since left the event.
    bringer: str
    characters: list[str]
    scenes: list[str]


def details_of(prop: Prop) -> PropDetails:
    return PropDetails(**{each.name: getattr(prop, each.name) for each in fields(PropDetails)})


def props_of(event: Event) -> Sequence[Prop]:
    return session.scalars(sa.select(Prop).filter_by(event_id=event.id).order_by(Prop.number, Prop.id)).all()


def list_props(actor: Actor, event: Event) -> list[ListedProp]:
    """List every prop by number, with the names of who brings it and of what needs it."""
    require(actor, event, *WRITERS)
    require_turned_on(event, EventFeature.PROPS)
    props, people, scenes = props_of(event), possible_bringers(event), scene_titles(event)
    characters = list_characters(event)
    return [
        ListedProp(
            prop,
            people.get(prop.bringer_id or 0, ""),
            [characters[each].name for each in prop.character_ids if each in characters],
            [scenes[each] for each in prop.scene_ids if each in scenes],
        )
        for prop in props
    ]


def brought_by(actor: Actor, registration: Registration) -> Sequence[Prop]:
    require_own(actor, registration)
    if registration.status is not Status.CONFIRMED or not registration.event.uses(EventFeature.PROPS):
        return []
    theirs = sa.select(Prop).filter_by(event_id=registration.event_id, bringer_id=registration.account_id)
    return session.scalars(theirs.order_by(Prop.number)).all()


def possible_bringers(event: Event) -> dict[int, str]:
    """Return the names of the staff and of everyone with a place, in order, by account id."""
    staff = sa.select(Account.id, Account.name).where(
        Account.id.in_(sa.select(StaffGrant.account_id).where(grants_over(event)))
    )
    placed = confirmed(event).with_only_columns(Registration.account_id, Registration.name)
    names = dict(session.execute(staff).all()) | dict(session.execute(placed).all())
    return dict(sorted(names.items(), key=lambda each: (fold(each[1]), each[0])))


def scene_titles(event: Event) -> dict[int, str]:
    scenes = sa.select(Scene.id, Scene.title).filter_by(event_id=event.id).order_by(Scene.starts, Scene.id)
    return dict(session.execute(scenes).all())


def handout_titles(event: Event) -> dict[int, str]:
    """Return the titles of the pages that a label can lead to, by id."""
    fitting = (Page.kind == PageKind.HANDOUT) | (Page.audience == Audience.FINDER)
    pages = sa.select(Page.id, Page.title).filter_by(event_id=event.id).where(fitting)
    return dict(session.execute(pages.order_by(Page.id)).all())


def save_prop(actor: Actor, event: Event, details: PropDetails, prop: Prop | None = None) -> Prop:
    begin_change(actor, event)
    before = details_of(prop) if prop else PropDetails()
    details = tidied(details)
    check_characters(event, details.character_ids, "character_ids", before.character_ids)
    if (scenes := set(details.scene_ids) - set(before.scene_ids)) and not scenes <= scene_titles(event).keys():
        raise Refused(_("Choose among this event's scenes."), field="scene_ids")
    if details.bringer_id not in (None, before.bringer_id) and details.bringer_id not in possible_bringers(event):
        raise Refused(_("Choose someone who is on the staff or has a place."), field="bringer_id")
    if details.page_id not in (None, before.page_id) and details.page_id not in handout_titles(event):
        raise Refused(_("Choose among this event's handouts."), field="page_id")
    if prop is None:
        require_room(count_rows(sa.select(Prop).filter_by(event_id=event.id)) + 1)
        return add(Prop(event_id=event.id, number=next_number(event), **asdict(details)))
    for name, value in asdict(details).items():
        setattr(prop, name, value)
    return prop


def mark_packed(actor: Actor, event: Event, prop_ids: Collection[int], *, packed: bool) -> None:
    for prop in _chosen(actor, event, prop_ids):
        prop.packed = packed


def remove_props(actor: Actor, event: Event, prop_ids: Collection[int]) -> None:
    """Remove those that are still there. Their handouts stay."""
    for prop in _chosen(actor, event, prop_ids):
        session.delete(prop)


def copy_props(source: Event, target: Event, characters: Mapping[int, int], pieces: Mapping[object, int]) -> None:
    """Give a clone the props, unpacked and with nobody to bring them. ``pieces`` is what ``copy_story`` gave."""
    for prop in props_of(source):
        details = replace(
            details_of(prop),
            bringer_id=None,
            character_ids=sorted(characters[each] for each in prop.character_ids if each in characters),
            scene_ids=[pieces[Scene, each] for each in prop.scene_ids if (Scene, each) in pieces],
            page_id=pieces.get((Page, prop.page_id)),
        )
        session.add(Prop(event_id=target.id, number=prop.number, token=prop.token, **asdict(details)))


def begin_change(actor: Actor, event: Event) -> None:
    require(actor, event, *DIRECTING)
    require_turned_on(lock(event), EventFeature.PROPS)


def next_number(event: Event) -> int:
    """A number that is free in every run, as the prop may be passed on to them."""
    return (session.scalar(sa.select(sa.func.max(Prop.number)).where(in_any_run(Prop.event_id, event))) or 0) + 1


def require_room(props: int) -> None:
    if props > MOST_PROPS:
        raise Refused(_("An event has at most %(most)s props.", most=MOST_PROPS))


def tidied(details: PropDetails) -> PropDetails:
    """Return the details as they are stored, or refuse a text or a quantity that is out of bounds."""
    details = replace(
        details,
        name=one_line(details.name),
        place=one_line(details.place),
        public_name=one_line(details.public_name),
        character_ids=sorted(set(details.character_ids)),
        scene_ids=sorted(set(details.scene_ids)),
        has_label=details.has_label or details.page_id is not None,
    )
    check_text("name", details.name, LONGEST_TITLE, required=True)
    check_text("place", details.place, LONGEST_TITLE)
    check_text("notes", details.notes, LONGEST_NOTE)
    check_text("public_name", details.public_name, LONGEST_PUBLIC_NAME)
    if not 1 <= details.quantity <= MOST_OF_ONE:
        raise Refused(_("Give a whole number from 1 to %(most)s.", most=MOST_OF_ONE), field="quantity")
    return details


def _chosen(actor: Actor, event: Event, prop_ids: Collection[int]) -> Sequence[Prop]:
    begin_change(actor, event)
    if not prop_ids:
        raise Refused(_("Tick at least one prop first."))
    return [prop for prop in props_of(event) if prop.id in prop_ids]
