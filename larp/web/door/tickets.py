"""A player's ticket, and the address in every QR code."""

import secrets

from flask import request, session
from markupsafe import Markup

from larp.checkin import guest_list, scans, tickets, who_is_on_site
from larp.checkin.acts import AT_THE_DOOR, LONGEST_NONCE, ActOrigin
from larp.checkin.models import ScanResult
from larp.events.models import Event
from larp.events.rights import needs_role, roles_of
from larp.foundation.errors import Refused
from larp.foundation.i18n import _
from larp.printing import qr
from larp.printing.staleness import is_stale
from larp.registration import codes
from larp.registration.models import CheckinCode, CodeKind, Registration
from larp.web.kit.access import public, signed_in
from larp.web.kit.identity import me, viewer
from larp.web.kit.pages import Response, done, fragment, page, pages

blueprint = pages("ticket")
# In the volunteer's cookie: the event, and the person whose ticket they opened last.
AWAITED = "awaited_packet"


def card(registration: Registration) -> Markup | None:
    if (code := tickets.ticket_of(registration)) is None:
        return None
    return fragment(
        "door/_ticket_card.html",
        registration=registration,
        picture=Markup(qr.svg(codes.qr_text(code))),
        short=codes.printed_short(code),
        where=who_is_on_site.where_is(registration),
    )


@blueprint.post("/events/<slug:event>/me/ticket-code/mail")
@signed_in
def mail(event: Event) -> Response:
    tickets.mail_own(me(), event)
    return done(_("Your ticket is on its way by mail."), "me.show", event=event)


@blueprint.post("/events/<slug:event>/me/ticket-code/replace")
@signed_in
def replace(event: Event) -> Response:
    tickets.replace_own(me(), event)
    return done(_("You have a new code. The old one no longer works."), "me.show", event=event)


@blueprint.get(f"{codes.PATH}<token>")
@public
def show(token: str) -> Response:
    """Cameras and mail scanners open this unasked, so it records nothing. Strangers cannot tell whether it is real."""
    if (code := _at_my_door(token)) is None:
        whole = codes.token_in(codes.PATH + token)
        picture = whole and Markup(qr.svg(codes.url_of(whole)))
        return page("door/code_public.html", picture=picture)
    person, awaited = code.registration, _awaited_instead_of(code)
    is_in = who_is_on_site.where_is(person) is who_is_on_site.Presence.IN
    result, reasons = scans.judge(person, code, is_in=is_in, mismatched=awaited is not None)
    reprint = result is not ScanResult.REVOKED and awaited is None and is_stale(person)
    if awaited is None and result is not ScanResult.REVOKED:
        _await_packet(code, reprint=reprint)
    return _for_staff(code, awaited, result=result, reasons=reasons, reprint=reprint, nonce=secrets.token_hex(16))


@blueprint.post(f"{codes.PATH}<token>")
@signed_in
def check_in(token: str) -> Response:
    if (code := _at_my_door(token)) is None:
        raise needs_role(AT_THE_DOOR)
    if "skip" in request.form:
        session.pop(AWAITED, None)
        return done(None, "ticket.show", token=token)
    nonce = request.form.get("nonce", "")
    if not 0 < len(nonce) <= LONGEST_NONCE:
        raise Refused(_("That form was incomplete. Scan the code again."))
    if _awaited_instead_of(code):
        return done(None, "ticket.show", token=token)
    act = scans.scan(me(), code.registration.event, codes.PATH + token, ActOrigin(nonce))
    return _for_staff(code, None, result=act.result, reasons=act.holds, reprint=act.reprint, nonce=None)


def _at_my_door(token: str) -> CheckinCode | None:
    account = viewer()
    code = codes.find_code(codes.PATH + token) if account and codes.token_in(codes.PATH + token) else None
    return code if account and code and roles_of(account, code.registration.event) & {*AT_THE_DOOR} else None


def _await_packet(code: CheckinCode, *, reprint: bool) -> None:
    """After a ticket, only that person's packet is right, until an up-to-date one comes."""
    if code.kind is CodeKind.PACKET and not (reprint or code.outdated):
        session.pop(AWAITED, None)
    elif code.kind is CodeKind.TICKET:
        session[AWAITED] = [code.registration.event_id, code.registration_id]


def _awaited_instead_of(code: CheckinCode) -> guest_list.Guest | None:
    """Whose packet is wanted, if this is someone else's."""
    event_id, person = session.get(AWAITED, (None, None))
    if code.kind is CodeKind.TICKET or event_id != code.registration.event_id or person == code.registration_id:
        return None
    return next((each for each in guest_list.guests(me(), code.registration.event, [person]) if each.has_packet), None)


def _for_staff(code: CheckinCode, awaited: guest_list.Guest | None, **context: object) -> Response:
    event = code.registration.event
    successor = guest_list.successors_by_code(event, [code.id]).get(code.id)
    people = {guest.id: guest for guest in guest_list.guests(me(), event, [code.registration_id, successor or 0])}
    guest, instead = people[code.registration_id], people.get(successor or 0)
    return page(
        "door/code_staff.html", event=event, code=code, guest=guest, instead=instead, awaited=awaited, **context
    )
