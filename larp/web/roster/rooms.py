"""Rooms and tents: the plan for staff, and a person's own wishes."""

from collections import defaultdict

import sqlalchemy as sa
from flask import request
from markupsafe import Markup
from wtforms import BooleanField, IntegerField, RadioField, SelectField
from wtforms.validators import InputRequired, NumberRange

from larp.database import fetch
from larp.events.models import Event, Staff
from larp.events.rights import roles_of
from larp.foundation.i18n import _, _l
from larp.lodging import beds, plan, rooms, wishes
from larp.lodging.models import Bed, Room, RoomKind
from larp.lodging.written_needs import BedNeed, list_written_needs
from larp.registration.lookup import confirmed, own_registration
from larp.registration.models import SIGNED_UP, Registration
from larp.web.kit.access import signed_in, staff
from larp.web.kit.fields import Form, ParagraphField, TextField, choices
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, fragment, page, pages, paginate, refusals_shown_on

blueprint = pages("rooms", "/events/<slug:event>")
KINDS = {kind.value: kind.label for kind in RoomKind}
NO_BED = 0
NEEDS = {
    "any": (_l("Any bed will do"), BedNeed.NOTHING),
    "step-free": (_l("Step-free"), BedNeed.STEP_FREE),
    "quiet": (_l("Quiet"), BedNeed.QUIET),
    "both": (_l("Step-free and quiet"), BedNeed.STEP_FREE | BedNeed.QUIET),
}


class RoomForm(Form):
    name = TextField(_l("Name"), required=True, longest=80)
    count = IntegerField(
        _l("How many like this"),
        [InputRequired(), NumberRange(1, rooms.MOST_ROOMS)],
        default=1,
        description=_l("More than one are numbered."),
    )
    kind = RadioField(_l("Kind"), choices=choices(KINDS), default=RoomKind.ROOM.value)
    beds = IntegerField(_l("Beds"), [InputRequired(), NumberRange(1, rooms.MOST_BEDS)])
    step_free = BooleanField(_l("Step-free"))
    quiet = BooleanField(_l("Quiet"))
    note = TextField(_l("Note for those who sleep there"), longest=500)

    def details(self) -> rooms.RoomDetails:
        values = {name: self[name].data for name in rooms.RoomDetails.__dataclass_fields__}
        return rooms.RoomDetails(kind=RoomKind(values.pop("kind")), **values)


class BedForm(Form):
    room = SelectField(_l("Sleeps in"), coerce=int)


class WishForm(Form):
    kind = RadioField(
        _l("Where would you like to sleep?"),
        choices=choices({"any": _l("Anywhere"), **KINDS, "none": _l("I need no bed")}),
        default="any",
    )
    step_free = BooleanField(_l("I need step-free access"))
    quiet = BooleanField(_l("I would like somewhere quiet"))
    share_with = ParagraphField(
        _l("Who would you like to share with?"),
        longest=2500,
        description=_l("One name on each line, as they signed up. It counts when they name you too."),
        render_kw={"rows": 3},
    )


@blueprint.get("/rooms")
@staff(*beds.MOVERS)
def index(event: Event) -> Response:
    paged = paginate(sa.select(Room).filter_by(event_id=event.id).order_by(Room.id), 30)
    waiting = paginate(confirmed(event).where(beds.needs_a_bed()).order_by(Registration.folded_name), 30, number=1)
    shown = Bed.room_id.in_([room.id for room in paged.items]) | Registration.id.in_(
        [each.id for each in waiting.items]
    )
    by_room = defaultdict(list)
    for guest in plan.list_lodgers(me(), event, shown):
        by_room[guest.room and guest.room.id].append(guest)
    may_fill = Staff.ORGANISER in roles_of(me(), event)
    to_read = list_written_needs(me(), event, beds.needs_a_bed()) if may_fill and waiting.total else {}
    return page(
        "roster/rooms.html", event=event, paged=paged, waiting=waiting, guests=by_room, to_read=to_read, needs=NEEDS
    )


@blueprint.route("/rooms/new", methods=["GET", "POST"])
@staff(Staff.ORGANISER)
def add(event: Event) -> Response:
    form = RoomForm()
    if form.validate_on_submit():
        with refusals_shown_on(form):
            rooms.add_rooms(me(), event, form.details(), form.count.data or 1)
            return done(_("Added."), "rooms.index", event=event)
    return page("roster/room.html", event=event, form=form, room=None)


@blueprint.route("/rooms/<int:room_id>", methods=["GET", "POST"])
@staff(Staff.ORGANISER)
def edit(event: Event, room_id: int) -> Response:
    room = fetch(Room, room_id, event_id=event.id)
    form = RoomForm(obj=room)
    del form.count
    if form.validate_on_submit():
        with refusals_shown_on(form):
            rooms.edit_room(me(), event, room, form.details())
            return done(_("Saved."), "rooms.index", event=event)
    return page("roster/room.html", event=event, form=form, room=room)


@blueprint.post("/rooms/<int:room_id>/remove")
@staff(Staff.ORGANISER)
def remove(event: Event, room_id: int) -> Response:
    rooms.remove_room(me(), event, fetch(Room, room_id, event_id=event.id))
    return done(_("Removed."), "rooms.index", event=event)


@blueprint.post("/rooms/fill")
@staff(Staff.ORGANISER)
def fill(event: Event) -> Response:
    said = {
        each.id: request.form.get(f"need-{each.id}") for each in list_written_needs(me(), event, beds.needs_a_bed())
    }
    placed, left = beds.fill_beds(me(), event, {each: NEEDS[need][1] for each, need in said.items() if need in NEEDS})
    return done(
        _("Beds given: %(placed)s. Still without: %(left)s.", placed=placed, left=left), "rooms.index", event=event
    )


@blueprint.route("/rooms/people/<int:registration_id>", methods=["GET", "POST"])
@staff(*beds.MOVERS)
def move(event: Event, registration_id: int) -> Response:
    registration = fetch(Registration, registration_id, event_id=event.id)
    [guest] = plan.list_lodgers(me(), event, Registration.id == registration.id)
    form, taken = BedForm(room=guest.room.id if guest.room else NO_BED), plan.beds_taken(event)
    offers = {room.id: _offer(room, taken.get(room.id, 0)) for room in rooms.rooms_of(event)}
    form.room.choices = choices({NO_BED: _("No bed")} | offers)
    if form.validate_on_submit():
        with refusals_shown_on(form):
            if form.room.data == NO_BED:
                beds.take_bed_away(me(), registration)
            elif beds.give_bed(me(), registration, fetch(Room, form.room.data)) is beds.BedResult.NOT_ALLOWED:
                message = _("That is not allowed. Choose another room.")
                return done(message, "rooms.move", tone="error", event=event, registration_id=registration.id)
            return done(_("Saved."), "rooms.index", event=event)
    return page("roster/bed.html", event=event, form=form, guest=guest)


@blueprint.route("/me/bed", methods=["GET", "POST"])
@signed_in
def wish(event: Event) -> Response:
    registration = own_registration(me(), event)
    stored: dict[str, object] = {}
    if saved := wishes.wish_of(registration):
        kind = (saved.kind or "any") if saved.needs_bed else "none"
        stored = {"kind": kind, "step_free": saved.step_free, "quiet": saved.quiet}
        stored["share_with"] = "\n".join(saved.share_with)
    form = WishForm(data=stored)
    if form.validate_on_submit():
        with refusals_shown_on(form):
            wishes.save_wish(
                me(),
                registration,
                needs_bed=form.kind.data != "none",
                kind=RoomKind(form.kind.data) if form.kind.data in list(RoomKind) else None,
                step_free=form.step_free.data,
                quiet=form.quiet.data,
                share_with=form.share_with.data.splitlines(),
            )
            return done(_("Saved."), "me.show", event=event)
    intro = _("Organisers read this. You never share with someone whom you have asked to be kept from.")
    return page("kit/form_page.html", form=form, title=_("Where you sleep"), intro=intro, submit=_("Save"))


def card(registration: Registration) -> Markup | None:
    if registration.status not in SIGNED_UP or not rooms.has_rooms(registration.event):
        return None
    return fragment("roster/_bed_card.html", event=registration.event, room=beds.room_of(registration))


def _offer(room: Room, taken: int) -> str:
    free = _("%(free)s of %(beds)s free", free=room.beds - taken, beds=room.beds)
    traits = [label for label, has in ((_("step-free"), room.step_free), (_("quiet"), room.quiet)) if has]
    return f"{room.name} ({', '.join([free, *traits])})"
